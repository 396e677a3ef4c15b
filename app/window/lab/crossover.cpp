// A step's time against the body count: why the CPU wins small problems, and a tree large ones.

#include <fmt/format.h>

#include <algorithm>

#include "app/bench/compare.hpp"
#include "app/bench/select.hpp"
#include "app/window/lab/charts.hpp"
#include "app/window/lab/pages.hpp"
#include "app/window/ui/figures.hpp"

namespace nbody::gui::lab {
namespace {

// How far the sizes go on from 2 without a gap. Other pages leave lone results beyond that.
std::uint64_t swept_up_to(const bench::Report& report) {
  std::uint64_t reached = 1;
  for (const bench::Result& result : report.results) {
    if (result.rung.bodies <= 4 * reached) reached = std::max(reached, result.rung.bodies);
  }
  return reached;
}

}  // namespace

Requests plan_crossover(bench::Request request, const Notebook& /*notebook*/) {
  bench::make_sweep(request);
  return {request};
}

void draw_crossover(Context& context, Notebook& notebook) {
  Ui& ui = context.ui;
  Axes axes{.x = "bodies",
            .y = "milliseconds a step",
            .x_ticks = {2, 16, 128, 1024, 8192, 65536, 524288}};
  std::array<std::vector<bench::Curve>, 2> curves;
  std::vector<std::string> sentences;
  for (const Side& side : sides_of(notebook)) {
    const std::uint64_t most = side.own ? swept_up_to(*side.report) : kMaxBodies;
    const bench::Report singles = select(*side.report, [most](const bench::Result& result) {
      return result.rung.precision == "single" && result.rung.bodies <= most;
    });
    curves.at(side.own ? 0 : 1) = step_time_curves(singles);
    std::string sentence;
    for (const bench::Crossover& crossover : find_crossovers(singles)) {
      if (side.own) axes.x_marks.push_back(static_cast<double>(crossover.bodies));
      sentence += fmt::format("{} {} at {} bodies", sentence.empty() ? "" : ";", crossover.name,
                              format_count(crossover.bodies));
    }
    if (!side.own || !sentence.empty()) {
      sentences.push_back(fmt::format("{}{}:{}", side.label,
                                      side.own || curves[0].empty() ? "" : " (faint)",
                                      sentence.empty() ? " no crossover was measured" : sentence));
    }
  }
  const float below = ui.px(34 + 38 * static_cast<float>(sentences.size()));
  draw_curves(ui, axes, ImGui::GetContentRegionAvail().y - below, curves[0], curves[1]);
  for (const std::string& sentence : sentences) ui.text(sentence + ".", ui.theme().text, {14});
}

}  // namespace nbody::gui::lab
