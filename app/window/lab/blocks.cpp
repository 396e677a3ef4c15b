// Block size against occupancy and speed, and each kernel under the roofline.

#include <algorithm>

#include "app/bench/select.hpp"
#include "app/window/lab/charts.hpp"
#include "app/window/lab/pages.hpp"

namespace nbody::gui::lab {
namespace {

constexpr std::array kBlockSizes{32, 64, 128, 256, 512, 1024};

// A curve for each rung that was timed with several block sizes.
template <class Value>
std::vector<bench::Curve> against_block_size(const bench::Report& report, Value value) {
  std::vector<bench::Rung> rungs;
  std::vector<bench::Curve> curves;
  for (const bench::Result& result : report.results) {
    const std::optional<double> y = result.speed ? value(result) : std::nullopt;
    if (!y || std::ranges::count(report.results, result.rung, &bench::Result::rung) < 2) continue;
    const std::size_t index = std::ranges::find(rungs, result.rung) - rungs.begin();
    if (index == rungs.size()) {
      rungs.push_back(result.rung);
      curves.push_back({result.rung.name()});
    }
    curves[index].x.push_back(result.block_size);
    curves[index].y.push_back(*y);
  }
  return curves;
}

std::optional<double> rate_of(const bench::Result& result) {
  return result.interactions_per_second() / 1e9;
}

std::optional<double> occupancy_of(const bench::Result& result) {
  const std::optional<double>& share = result.speed->occupancy;
  return share ? std::optional(100 * *share) : std::nullopt;
}

// A GPU's kernels, or where there is none the CPU's.
std::vector<bench::Curve> roofline_of(const bench::Report& report) {
  const bool any_gpu =
      std::ranges::any_of(report.results, &bench::Rung::on_gpu, &bench::Result::rung);
  bench::Report shown = select(report, [&](const bench::Result& result) {
    return result.rung.on_gpu() == any_gpu && result.rung.precision == "single";
  });
  std::erase_if(shown.machine.peaks,
                [&](const bench::Peak& peak) { return (peak.backend != "cpu") != any_gpu; });
  return roofline_curves(shown);
}

}  // namespace

Requests plan_blocks(bench::Request request, const Notebook& /*notebook*/) {
  request.effort.seconds = 0.15;
  if (request.backends.back() == "cpu") {
    request.bodies = {1 << 14};
    request.solvers = {"serial", "simd"};
    return {request};
  }
  request.bodies = {100'000};
  request.backends = {"cuda"};
  request.solvers = {"symmetric"};
  bench::Request blocks = request;
  blocks.solvers = {"naive", "tiled"};
  blocks.block_sizes.assign(kBlockSizes.begin(), kBlockSizes.end());
  return {blocks, request};
}

void draw_blocks(Context& context, Notebook& notebook) {
  Ui& ui = context.ui;
  const bench::Report none;
  const bench::Report& other = notebook.other ? *notebook.other : none;
  if (notebook.other)
    ui.note("With " + other.machine.label() + ", faint where this machine has results too.");
  const float height = ImGui::GetContentRegionAvail().y;
  {
    const Column column("blocks", 0.5F);
    const auto plot = [&](const char* label, auto value) {
      draw_curves(ui,
                  {.x = "threads in a block",
                   .y = label,
                   .logarithmic = false,
                   .x_ticks = {kBlockSizes.begin(), kBlockSizes.end()}},
                  height / 2 - ui.px(34), against_block_size(notebook.own, value),
                  against_block_size(other, value));
    };
    if (context.desk.gpu_problem && !notebook.other) {
      ui.text(
          "Blocks are a matter for GPUs, and this machine has none. Choose a machine under "
          "Compare to see its curves.",
          ui.theme().muted);
    } else {
      plot("G/s", rate_of);
      plot("occupancy, %", occupancy_of);
    }
  }
  const Column column("roofline", 1);
  draw_curves(ui, {.x = "operations for each byte from memory", .y = "GFLOP/s"}, height - ui.px(56),
              roofline_of(notebook.own), roofline_of(other));
}

}  // namespace nbody::gui::lab
