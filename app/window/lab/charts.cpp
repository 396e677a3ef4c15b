#include "app/window/lab/charts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/window/panels/plotting.hpp"
#include "app/window/ui/figures.hpp"

namespace nbody::gui::lab {
namespace {

constexpr float kFaint = 0.5F;

struct Extent {
  double low = INFINITY;
  double high = 0;

  void include(const std::vector<double>& values) {
    for (const double value : values) {
      if (!(value > 0 && value < 1e30)) continue;
      low = std::min(low, value);
      high = std::max(high, value);
    }
  }

  [[nodiscard]] Extent or_else(Extent usual) const { return high > 0 ? *this : usual; }
};

int format_tick(double value, char* text, int size, void* /*unused*/) {
  const std::string figure = value >= 1 && value < 1e18
                                 ? format_count(static_cast<std::uint64_t>(std::llround(value)))
                                 : fmt::format("{:g}", value);
  const std::size_t length = figure.copy(text, size - 1);
  text[length] = '\0';
  return static_cast<int>(length);
}

void set_up_logarithmic(ImAxis axis, Extent extent, std::vector<double> ticks = {}) {
  if (ticks.empty()) {
    for (auto power = static_cast<int>(std::floor(std::log10(extent.low)));
         power <= std::ceil(std::log10(extent.high)); ++power) {
      ticks.push_back(std::pow(10, power));
    }
  }
  ImPlot::SetupAxisScale(axis, ImPlotScale_Log10);
  ImPlot::SetupAxisLimits(axis, extent.low / 1.5, extent.high * 1.5, ImPlotCond_Always);
  ImPlot::SetupAxisFormat(axis, format_tick);
  ImPlot::SetupAxisTicks(axis, ticks.data(), static_cast<int>(ticks.size()));
}

void plot_curve(const Ui& ui, const bench::Curve& curve, bool strong) {
  const ImVec4 colour = plot_colour(faded(colour_of(ui, curve.name), strong ? 1 : kFaint));
  const bool is_roof = curve.name.find("roof") != std::string::npos;
  const float dot = ui.px(curve.x.size() == 1 ? 6 : 2.5F);
  ImPlot::SetNextLineStyle(colour, ui.px(strong ? 2.5F : 1.5F));
  if (!is_roof) {
    ImPlot::SetNextMarkerStyle(strong ? ImPlotMarker_Circle : ImPlotMarker_Diamond, dot, colour, 0,
                               colour);
  }
  ImPlot::PlotLine("", curve.x.data(), curve.y.data(), static_cast<int>(curve.x.size()));
}

}  // namespace

std::vector<Side> sides_of(const Notebook& notebook) {
  std::vector<Side> sides{{"This machine", &notebook.own, true}};
  if (notebook.other) sides.push_back({notebook.other->machine.label(), &*notebook.other, false});
  return sides;
}

Column::Column(const char* name, float share) {
  ImGui::BeginChild(name, {share * ImGui::GetContentRegionAvail().x, 0});
}

Column::~Column() {
  ImGui::EndChild();
  ImGui::SameLine(0, 2 * ImGui::GetStyle().ItemSpacing.x);
}

bool draw_bar(Ui& ui, const std::string& group, const Bar& bar) {
  const Theme& theme = ui.theme();
  const std::string name = group + '/' + bar.name;
  const glm::vec2 corner = xy(ImGui::GetCursorScreenPos());
  const glm::vec2 size(std::max(Ui::share(1), 1.F), ui.px(27));
  const bool clicked = ImGui::InvisibleButton(name.c_str(), im(size));
  ui.describe(name, bar.tip);

  float& shown = *ImGui::GetStateStorage()->GetFloatRef(ImGui::GetItemID(), 0);
  shown =
      std::lerp(shown, static_cast<float>(bar.share), 1 - std::exp(-6 * ImGui::GetIO().DeltaTime));

  ImDrawList& list = *ImGui::GetWindowDrawList();
  const glm::vec2 track = corner + glm::vec2(0, ui.px(18));
  list.AddRectFilled(im(track), im(corner + size), bar.selected ? theme.hover : theme.field,
                     ui.px(2));
  if (bar.share > 0) {
    list.AddRectFilled(im(track), {track.x + std::max(shown * size.x, ui.px(2)), corner.y + size.y},
                       bar.colour, ui.px(2));
  }
  const Type type{14, bar.selected ? Face::medium : Face::regular};
  ui.write(list, corner, bar.name, bar.selected ? theme.accent : theme.text, type);
  ui.write(list, corner + glm::vec2(size.x, 0), bar.figure, theme.text, {14, Face::medium}, {1, 0});
  const float gap = std::max(ui.px(92), ui.measure(bar.figure, {14, Face::medium}).x + ui.px(12));
  ui.write(list, corner + glm::vec2(size.x - gap, ui.px(1)), bar.detail, theme.muted, kSmallType,
           {1, 0});
  return clicked;
}

void draw_heading(const Ui& ui, std::string_view text) {
  ui.text(text, ui.theme().text, kHeadingType);
}

void draw_size_choice(Ui& ui, Notebook& notebook) {
  constexpr std::array<std::uint64_t, 4> kSizes{1 << 10, 1 << 14, 1 << 17, 1 << 20};
  std::vector<Option> options;
  for (const std::uint64_t size : kSizes) {
    options.push_back({format_count(size), "The number of bodies."});
  }
  if (const auto chosen = ui.segments("Lab bodies", options, format_count(notebook.bodies))) {
    notebook.bodies = kSizes.at(*chosen);
  }
}

ImU32 colour_of(const Ui& ui, std::string_view name) {
  const auto table = solver_table();
  const auto row = std::ranges::find_if(table, [&](const SolverInfo& solver) {
    return name.starts_with(to_string(solver.backend)) &&
           name.find(fmt::format(" {}", solver.name)) != std::string_view::npos;
  });
  return row == table.end() ? ui.theme().muted : ui.theme().colour(row - table.begin());
}

void draw_curves(Ui& ui, const Axes& axes, float height, const std::vector<bench::Curve>& own,
                 const std::vector<bench::Curve>& other) {
  Extent x;
  Extent y;
  x.include(axes.x_ticks);
  std::vector<std::string> names;
  for (const auto* curves : {&own, &other}) {
    for (const bench::Curve& curve : *curves) {
      x.include(curve.x);
      y.include(curve.y);
      if (std::ranges::count(names, curve.name) == 0) names.push_back(curve.name);
    }
  }
  y = y.or_else({1, 100});
  if (const Plot plot(ui, axes.y, std::max(height, ui.px(80))); plot) {
    ImPlot::SetupAxes(axes.x.c_str(), axes.y.c_str());
    set_up_logarithmic(ImAxis_X1, x.or_else({1, 100}), axes.x_ticks);
    if (axes.logarithmic) {
      set_up_logarithmic(ImAxis_Y1, y);
    } else {
      ImPlot::SetupAxisLimits(ImAxis_Y1, 0, 1.1 * y.high, ImPlotCond_Always);
    }
    ImPlot::SetNextLineStyle(plot_colour(faded(ui.theme().text, kFaint)), ui.px(1));
    ImPlot::PlotInfLines("", axes.x_marks.data(), static_cast<int>(axes.x_marks.size()));
    for (const bench::Curve& curve : other) plot_curve(ui, curve, own.empty());
    for (const bench::Curve& curve : own) plot_curve(ui, curve, true);
  }
  ui.describe(fmt::format("plot/{}/{} curves", axes.y, own.size() + other.size()), "");
  for (const std::string& name : names) draw_key(ui, name, colour_of(ui, name));
  ImGui::NewLine();
}

}  // namespace nbody::gui::lab
