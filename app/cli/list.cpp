#include <fmt/format.h>

#include "app/cli/commands.hpp"
#include "app/cli/document.hpp"
#include "sim/scenes/source.hpp"

namespace nbody::cli {
namespace {

Json list_scenes(std::span<const SceneInfo> scenes) {
  Json list = Json::array();
  for (const SceneInfo& scene : scenes) {
    list.push_back({{"name", scene.name},
                    {"title", scene.title},
                    {"description", scene.description},
                    {"generated", scene.default_bodies > 0}});
  }
  return list;
}

Json list_solvers() {
  Json list = Json::array();
  for (const SolverInfo& solver : solver_table()) {
    // Asking starts the driver, so only a solver that needs more than its backend is asked about.
    const auto problem = solver.mixed ? why_unavailable(solver) : std::nullopt;
    list.push_back({{"backend", to_string(solver.backend)},
                    {"name", solver.name},
                    {"description", solver.description},
                    {"exact", solver.exact()},
                    {"mixed_precision", solver.mixed}});
    if (problem) list.back()["unavailable"] = *problem;
  }
  return list;
}

Json list_integrators() {
  Json list = Json::array();
  for (const IntegratorInfo& integrator : integrator_table()) {
    list.push_back({{"name", integrator.name},
                    {"description", integrator.description},
                    {"order", integrator.order},
                    {"adaptive", integrator.adaptive}});
  }
  return list;
}

Json list_units() {
  Json list = Json::array();
  for (const UnitsInfo& units : units_table()) {
    list.push_back(
        {{"name", units.name}, {"description", units.description}, {"G", units.units.G()}});
  }
  return list;
}

}  // namespace

void list_command(Arguments arguments) {
  CommandLine line("nbody list", "List the scenes, lessons, solvers, integrators and units.");
  Document document(line);
  if (!line.parse(arguments)) return;

  const Json lists{{"scenes", list_scenes(scene_table())},
                   {"lessons", list_scenes(lesson_table())},
                   {"solvers", list_solvers()},
                   {"integrators", list_integrators()},
                   {"units", list_units()}};
  document.add(lists);
  if (document.as_json()) return document.print();

  for (const auto& [heading, items] : lists.items()) {
    fmt::print("{}:\n", heading);
    for (const Json& item : items) {
      const std::string backend = item.contains("backend") ? item.value("backend", "") + ' ' : "";
      fmt::print("  {:<20} {}\n", backend + item.value("name", ""), item.value("description", ""));
      if (item.contains("unavailable"))
        fmt::print("  {:<20} Unavailable: {}.\n", "", item.value("unavailable", ""));
    }
  }
}

}  // namespace nbody::cli
