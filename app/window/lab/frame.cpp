// Where a frame goes: what it costs to move the bodies, beside what it costs to compute them.

#include <fmt/format.h>

#include <algorithm>

#include "app/bench/select.hpp"
#include "app/window/lab/charts.hpp"
#include "app/window/lab/pages.hpp"
#include "app/window/ui/figures.hpp"

namespace nbody::gui::lab {
namespace {

constexpr double kFrameMs = 1000.0 / 60;

void draw_routes(Context& context, const Notebook& notebook) {
  struct Row {
    Route route;
    const char* name;
    const char* detail;  // With the two parts of the cost.
    const char* tip;
  };
  constexpr std::array<Row, 3> kRows{{
      {Route::zero_copy, "zero-copy", "write {}, map and unmap {}",
       "CUDA writes the points straight into OpenGL's buffer. They never leave the GPU."},
      {Route::copy, "through the host", "write and download {}, upload {}",
       "The points cross the bus to the host's memory, and OpenGL sends them back."},
      {Route::host, "from the CPU", "write {}, upload {}",
       "The CPU writes the points, and OpenGL uploads them."},
  }};
  Ui& ui = context.ui;
  draw_heading(ui, fmt::format("Getting {} points to OpenGL on this machine",
                               format_count(FrameRace::kBodies)));
  double longest = kFrameMs;
  for (const auto& [route, cost] : notebook.frame_costs) {
    longest = std::max(longest, cost.write_ms + cost.hand_over_ms);
  }
  for (const Row& row : kRows) {
    const bool has_gpu = !context.desk.gpu_problem;
    if (has_gpu && row.route == Route::host) continue;
    Bar bar{.name = row.name,
            .colour = ui.theme().colour(static_cast<std::size_t>(row.route)),
            .tip = row.tip};
    if (const auto found = notebook.frame_costs.find(row.route);
        found != notebook.frame_costs.end()) {
      const auto [write_ms, hand_over_ms] = found->second;
      bar.share = (write_ms + hand_over_ms) / longest;
      bar.figure = format_ms(write_ms + hand_over_ms);
      bar.detail =
          fmt::format(fmt::runtime(row.detail), format_ms(write_ms), format_ms(hand_over_ms));
    } else if (!has_gpu && row.route != Route::host) {
      bar.detail = "no GPU here";
    }
    draw_bar(ui, bar.figure.empty() ? "route" : "timed route", bar);
  }
  draw_bar(ui, "route",
           {.name = "a whole frame",
            .share = kFrameMs / longest,
            .figure = format_ms(kFrameMs),
            .detail = "at 60 a second",
            .colour = ui.theme().muted,
            .tip = "All the time that there is for simulating, moving and drawing."});
  ui.note(notebook.sharing_problem);
}

void draw_round_trip(Ui& ui, const Side& side) {
  const bench::Report report = select(*side.report, [](const bench::Result& result) {
    return result.rung.bodies == FrameRace::kBodies && result.speed && result.speed->round_trip_ms;
  });
  if (report.results.empty()) return;
  const bench::Result& best =
      *std::ranges::max_element(report.results, {}, &bench::Result::interactions_per_second);
  const bench::Speed& speed = *best.speed;
  draw_heading(ui, fmt::format("{}: a step of {} bodies with {}", side.label,
                               format_count(best.rung.bodies), best.rung.solver));
  const auto bar = [&](const char* name, double ms, std::size_t colour, const char* tip) {
    draw_bar(ui, side.own ? "own" : "other",
             {.name = name,
              .share = ms / *speed.round_trip_ms,
              .figure = format_ms(ms),
              .colour = ui.theme().colour(colour),
              .tip = tip});
  };
  bar("the state stays on the GPU", speed.step_ms.median, 1, "As this program does it.");
  bar("the state goes to the host and back", *speed.round_trip_ms, 2,
      "The same step, with the positions and velocities copied both ways.");
}

}  // namespace

Requests plan_frame(bench::Request request, const Notebook& /*notebook*/) {
  if (request.backends.back() == "cpu") return {};
  request.bodies = {FrameRace::kBodies};
  request.backends = {"cuda"};
  request.solvers = {"auto"};
  return {request};
}

void draw_frame(Context& context, Notebook& notebook) {
  draw_routes(context, notebook);
  for (const Side& side : sides_of(notebook)) {
    ImGui::Dummy({1, context.ui.px(8)});
    draw_round_trip(context.ui, side);
  }
}

}  // namespace nbody::gui::lab
