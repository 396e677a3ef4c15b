// The ladder as a race: a bar for each solver, and beside them the source of the one selected.

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "app/bench/compare.hpp"
#include "app/bench/select.hpp"
#include "app/window/lab/charts.hpp"
#include "app/window/lab/pages.hpp"
#include "app/window/ui/figures.hpp"
#include "embedded/solver_sources.hpp"

namespace nbody::gui::lab {
namespace {

std::string name_of(const SolverInfo& solver) {
  return fmt::format("{} {}", to_string(solver.backend), solver.label());
}

std::vector<SolverInfo> rungs(const Context& context) {
  std::vector<SolverInfo> all(solver_table().begin(), solver_table().end());
  if (context.desk.kernel.file()) all.push_back(custom_solver());
  return all;
}

bench::Report ladder_of(const Side& side, std::uint64_t bodies) {
  return select(*side.report, [bodies](const bench::Result& result) {
    return result.rung.bodies == bodies && result.rung.precision == "single";
  });
}

Bar make_bar(const bench::Report& ladder, const SolverInfo& solver, const Notebook& notebook,
             double fastest) {
  const auto is_it = [&](const bench::Rung& rung) {
    return rung.backend == to_string(solver.backend) && rung.solver == solver.name &&
           rung.bodies == notebook.bodies && rung.precision == "single";
  };
  Bar bar{.name = name_of(solver), .tip = std::string(solver.description)};
  const auto result = std::ranges::find_if(ladder.results, is_it, &bench::Result::rung);
  const auto skipped = std::ranges::find_if(ladder.skipped, is_it, &bench::Skipped::rung);
  if (result != ladder.results.end() && result->speed) {
    bar.share = result->interactions_per_second() / fastest;
    bar.figure = format_figure(result->interactions_per_second() / 1e9) + " G/s";
    bar.detail = fmt::format("{} a step, error {:.0e}", format_ms(result->speed->step_ms.median),
                             result->force_error.p99);
    if (const auto gain = speed_up(ladder, *result).over_rung_before) {
      bar.tip +=
          fmt::format(" Here it is {} times as fast as the rung before.", format_figure(*gain));
    }
  } else if (result != ladder.results.end()) {
    bar.figure = "failed";
    bar.tip = result->fault;
  } else if (skipped != ladder.skipped.end()) {
    bar.figure = "skipped";
    bar.detail = skipped->reason.substr(0, 40);
  }
  return bar;
}

void draw_race(Context& context, Notebook& notebook) {
  Ui& ui = context.ui;
  double fastest = 0;
  for (const Side& side : sides_of(notebook)) {
    for (const bench::Result& result : ladder_of(side, notebook.bodies).results) {
      if (result.speed) fastest = std::max(fastest, result.interactions_per_second());
    }
  }
  for (const Side& side : sides_of(notebook)) {
    draw_heading(ui, side.label);
    const bench::Report ladder = ladder_of(side, notebook.bodies);
    for (const SolverInfo& solver : rungs(context)) {
      Bar bar = make_bar(ladder, solver, notebook, fastest);
      if (solver.backend == Backend::opencl && bar.figure.empty() && !context.desk.kernel.file())
        continue;
      if (side.own && solver.backend == Backend::cuda && context.desk.gpu_problem) {
        if (notebook.other) continue;
        bar.detail = "no GPU here";
        bar.tip = *context.desk.gpu_problem;
      }
      if (side.own && notebook.measuring && notebook.measuring->name() == bar.name) {
        bar.figure = "measuring";
      }
      if (!side.own && bar.figure.empty()) continue;
      bar.colour = colour_of(ui, bar.name);
      bar.selected = bar.name == notebook.solver;
      if (draw_bar(ui, side.own ? "own" : "other", bar)) notebook.solver = bar.name;
    }
  }
}

void draw_code(const Ui& ui, std::string_view code) {
  ImGui::PushStyleColor(ImGuiCol_ChildBg, ui.theme().sky);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, ui.px(2)});
  ImGui::BeginChild("code", {0, 0}, ImGuiChildFlags_AlwaysUseWindowPadding,
                    ImGuiWindowFlags_HorizontalScrollbar);
  ui.push_type({12, Face::mono});
  while (!code.empty()) {
    const std::string_view line = code.substr(0, code.find('\n'));
    const char* comment = line.data() + std::min(line.find("//"), line.size());
    ImGui::TextUnformatted(line.data(), comment);
    ImGui::SameLine();
    ImGui::PushStyleColor(ImGuiCol_Text, ui.theme().accent);
    ImGui::TextUnformatted(comment, line.data() + line.size());
    ImGui::PopStyleColor();
    code.remove_prefix(std::min(line.size() + 1, code.size()));
  }
  ImGui::PopFont();
  ImGui::EndChild();
  ImGui::PopStyleVar();
  ImGui::PopStyleColor();
}

void draw_source(Ui& ui, const SolverInfo& solver) {
  const std::string path = fmt::format("{}/{}.{}", to_string(solver.backend), solver.name,
                                       solver.backend == Backend::cuda     ? "cu"
                                       : solver.backend == Backend::opencl ? "cl"
                                                                           : "cpp");
  draw_heading(ui, solver.description);
  const auto& sources = embedded::solver_sources();
  const auto source = sources.find(path);
  if (source == sources.end()) return;
  ui.note("sim/" + path);
  ui.describe("source/" + path, "The file that this program was built from.");
  ImGui::PushID(path.c_str());  // Each file keeps its own place.
  draw_code(ui, source->second);
  ImGui::PopID();
}

// With line numbers, and above it what the compiler or the check of its forces has to say.
void draw_kernel(Ui& ui, const KernelFile& file, const bench::Report& report) {
  draw_heading(ui, file.path.string());
  const auto complain = [&](const bench::Rung& rung, const std::string& fault) {
    if (rung.solver != custom_solver().name || fault.empty()) return;
    ui.text(fault, ui.theme().warning, {12, Face::mono});
    ui.describe("kernel fault", "Mend the file and save it.");
  };
  for (const bench::Result& result : report.results) complain(result.rung, result.fault);
  for (const bench::Skipped& skipped : report.skipped) complain(skipped.rung, skipped.reason);
  std::istringstream lines(file.source);
  std::string numbered;
  int number = 0;
  for (std::string line; std::getline(lines, line);)
    numbered += fmt::format("{:3}  {}\n", ++number, line);
  draw_code(ui, numbered);
}

}  // namespace

Requests plan_ladder(bench::Request request, const Notebook& notebook) {
  request.bodies = {notebook.bodies};
  return {request};
}

void draw_ladder(Context& context, Notebook& notebook) {
  {
    const Column column("race", 0.4F);
    draw_size_choice(context.ui, notebook);
    draw_race(context, notebook);
  }
  const Column column("source", 1);
  if (const auto& file = context.desk.kernel.file();
      file && notebook.solver == name_of(custom_solver())) {
    draw_kernel(context.ui, *file, notebook.own);
  }
  for (const SolverInfo& solver : solver_table()) {
    if (name_of(solver) == notebook.solver) draw_source(context.ui, solver);
  }
}

}  // namespace nbody::gui::lab
