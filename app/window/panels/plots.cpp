#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/window/actions.hpp"
#include "app/window/panels/panels.hpp"
#include "app/window/panels/plotting.hpp"

namespace nbody::gui {
namespace {

const PlotInfo* find_chart(std::string_view name) {
  const std::vector<const PlotInfo*> table = chart_table();
  const auto found = std::ranges::find(table, name, &PlotInfo::name);
  return found == table.end() ? nullptr : *found;
}

struct Extent {
  double low = HUGE_VAL;
  double high = -HUGE_VAL;

  void take(double value) {
    if (!std::isfinite(value)) return;
    low = std::min(low, value);
    high = std::max(high, value);
  }
};

void set_up_y(const Chart& chart) {
  Extent y;
  for (const Curve& curve : chart.curves) {
    for (const double value : curve.y) {
      if (value > 0 || !chart.info->log_y) y.take(value);
    }
  }
  if (y.low > y.high) y = {chart.info->log_y ? 1e-16 : 0, chart.info->log_y ? 1e-12 : 1};
  if (chart.info->log_y) {
    Plot::log_y(y.low, y.high);
    return;
  }
  // A quantity that is conserved is to look so, rather than have its rounding fill the plot.
  const double size = std::max(std::abs(y.low), std::abs(y.high));
  const double margin = size > 0 ? std::max(0.08 * (y.high - y.low), 0.05 * size) : 1;
  ImPlot::SetupAxisLimits(ImAxis_Y1, y.low - margin, y.high + margin, ImPlotCond_Always);
}

void draw_curves(Context& context, const Chart& chart) {
  const Ui& ui = context.ui;
  const PlotInfo& info = *chart.info;
  const Plot plot(ui, std::string(info.name), ui.px(138));
  if (!plot) return;

  Extent x{0, 0};
  if (info.over_time) x = {context.status.clock.time, context.status.clock.time};
  for (const Curve& curve : chart.curves)
    std::ranges::for_each(curve.x, [&x](double value) { x.take(value); });
  const double span = x.high > x.low ? x.high - x.low : 1;
  const Measure unit = readable_time(context.status.opened->scene.units, span);
  const double factor = info.over_time ? unit.value / span : 1;
  const std::string x_label = info.over_time && !unit.unit.empty()
                                  ? fmt::format("time ({})", unit.unit)
                                  : std::string(info.x_label);
  ImPlot::SetupAxis(ImAxis_X1, x_label.c_str());
  ImPlot::SetupAxisLimits(ImAxis_X1, factor * x.low, factor * (x.low + 1.04 * span),
                          ImPlotCond_Always);
  set_up_y(chart);

  for (std::size_t k = 0; k < chart.curves.size(); ++k) {
    const Curve& curve = chart.curves[k];
    std::vector<double> xs = curve.x;
    std::vector<double> ys = curve.y;
    for (double& value : xs) value *= factor;
    if (info.log_y) std::ranges::replace(ys, 0.0, NAN);
    const std::string id = std::to_string(k);
    const ImVec4 colour = plot_colour(ui.theme().colour(k));
    ImPlot::SetNextLineStyle(colour);
    if (info.dots) {
      ImPlot::PlotScatter(id.c_str(), xs.data(), ys.data(), static_cast<int>(xs.size()));
    } else {
      ImPlot::PlotLine(id.c_str(), xs.data(), ys.data(), static_cast<int>(xs.size()),
                       ImPlotLineFlags_SkipNaN);
    }
  }
  if (info.over_time && context.status.clock.time < x.high) {
    const double now = factor * context.status.clock.time;
    ImPlot::SetNextLineStyle(plot_colour(ui.theme().muted), ui.px(1));
    ImPlot::PlotInfLines("now", &now, 1);
  }
}

}  // namespace

void draw_chart(Context& context, std::string_view name) {
  Ui& ui = context.ui;
  const PlotInfo* info = find_chart(name);
  if (info == nullptr) return;
  const Charts& charts = *context.status.readings.charts;
  const auto chart = std::ranges::find(charts, info, &Chart::info);
  const bool empty = chart == charts.end() || chart->curves.empty();

  ImGui::PushID(info);
  ImGui::AlignTextToFramePadding();
  ui.text(info->title, ui.theme().text, kHeadingType);
  ImGui::SameLine();
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + Ui::share(1) - ui.px(46));
  {
    const Disabled nothing(empty);
    if (ui.button("CSV", "Save this plot's data as a table.", ui.px(46)))
      action::save_chart(context, *chart);
  }
  ImGui::PopID();
  if (empty) {
    ui.note(fmt::format("{} {}", info->description,
                        name == "separation" ? "Start a twin to see it." : "Nothing to show yet."));
    return;
  }
  for (std::size_t k = 0; k < chart->curves.size(); ++k)
    draw_key(ui, chart->curves[k].label, ui.theme().colour(k));
  ImGui::NewLine();
  draw_curves(context, *chart);
  ui.describe(fmt::format("plot/{}", name), std::string(info->description));
}

void draw_plots_panel(Context& context) {
  const std::vector<const PlotInfo*> table = chart_table();
  std::vector<Option> options;
  options.reserve(table.size());
  for (const PlotInfo* info : table)
    options.push_back({std::string(info->title), std::string(info->description)});
  if (const auto chosen = context.ui.choice("Plot", options, find_chart(context.desk.plot)->title,
                                            "Energy and the momenta are always recorded. The "
                                            "others are from when you choose them.")) {
    context.desk.plot = table[*chosen]->name;
  }
  draw_chart(context, context.desk.plot);
}

}  // namespace nbody::gui
