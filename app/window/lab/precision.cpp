// Single against double precision: in speed, in error and in energy.

#include <fmt/format.h>

#include <algorithm>

#include "app/bench/select.hpp"
#include "app/window/lab/charts.hpp"
#include "app/window/lab/pages.hpp"
#include "app/window/ui/figures.hpp"

namespace nbody::gui::lab {
namespace {

// One solver in single and in double precision.
using Pair = std::array<bench::Result, 2>;

std::vector<Pair> pairs_of(const bench::Report& report, std::uint64_t bodies) {
  const bench::Report timed = select(report, [bodies](const bench::Result& result) {
    return result.speed && result.all_pairs && result.rung.bodies == bodies;
  });
  std::vector<Pair> pairs;
  for (const bench::Result& single : timed.results) {
    bench::Rung rung = single.rung;
    rung.precision = "double";
    const auto twin = std::ranges::find(timed.results, rung, &bench::Result::rung);
    if (single.rung != rung && twin != timed.results.end()) pairs.push_back({single, *twin});
  }
  return pairs;
}

void draw_pair(Ui& ui, const Side& side, const Pair& pair) {
  const double fastest =
      std::max(pair[0].interactions_per_second(), pair[1].interactions_per_second());
  for (const bench::Result& result : pair) {
    const std::optional<double> joules = result.speed->joules_per_step();
    const std::string name = result.rung.name();
    draw_bar(
        ui, side.own ? "own" : "other",
        {.name = fmt::format("{}, {}", name, result.rung.precision),
         .share = result.interactions_per_second() / fastest,
         .figure = format_figure(result.interactions_per_second() / 1e9) + " G/s",
         .detail = fmt::format("error {:.0e}, {}", result.force_error.p99,
                               joules ? format_figure(*joules) + " J a step" : "energy unknown"),
         .colour = faded(colour_of(ui, name), &result == pair.data() ? 1 : 0.6F),
         .tip = "The error is that of the forces, at the 99th percentile. Each pair of bars has "
                "its own scale."});
  }
  ImGui::Dummy({1, ui.px(4)});
}

}  // namespace

Requests plan_precision(bench::Request request, const Notebook& notebook) {
  request.bodies = {notebook.bodies};
  request.precisions = {"single", "double"};
  request.solvers = {"simd"};
  if (request.backends.back() != "cpu") request.solvers = {"simd", "tiled", "symmetric"};
  request.effort = {};  // The energy counter needs its time.
  return {request};
}

void draw_precision(Context& context, Notebook& notebook) {
  Ui& ui = context.ui;
  draw_size_choice(ui, notebook);
  for (const Side& side : sides_of(notebook)) {
    const Column column(side.own ? "own" : "other", side.own && notebook.other ? 0.49F : 1);
    draw_heading(ui, side.label);
    const std::vector<Pair> pairs = pairs_of(*side.report, notebook.bodies);
    for (const Pair& pair : pairs) draw_pair(ui, side, pair);
    if (pairs.empty()) ui.note("No solver has been timed in both precisions at this size.");
  }
}

}  // namespace nbody::gui::lab
