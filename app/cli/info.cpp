#include <fmt/format.h>

#include <algorithm>

#include "app/bench/formats.hpp"
#include "app/cli/commands.hpp"
#include "app/cli/source.hpp"
#include "sim/analysis/statistics.hpp"
#include "sim/error.hpp"
#include "sim/simulation.hpp"

namespace nbody::cli {
namespace {

void print_hardware(Document& document, int device) {
  const bench::Machine machine = bench::this_machine();
  std::string text = describe(machine) + '\n';
  document.add(Json::parse(to_json(machine)));
  document["opencl_devices"] = Json::array();
  for (int index = 0; const OpenClDevice& found : opencl_info().devices) {
    document["opencl_devices"].push_back({{"name", found.name},
                                          {"driver", found.driver},
                                          {"gpu", found.gpu},
                                          {"double", found.has_double},
                                          {"compute_units", found.compute_units},
                                          {"memory_bytes", found.memory_bytes}});
    text += fmt::format("OpenCL device {}: {} ({}), {} compute units, {:.1f} GB, {}\n", index++,
                        found.name, found.driver, found.compute_units,
                        static_cast<double>(found.memory_bytes) / 1e9,
                        found.has_double ? "single and double precision" : "single precision only");
  }
  for (const Backend backend : {Backend::cpu, Backend::cuda, Backend::opencl}) {
    const auto reason = why_unavailable(backend, device);
    document["backends"].push_back({{"name", to_string(backend)},
                                    {"available", !reason},
                                    {"reason", reason ? Json(*reason) : Json()}});
    text += fmt::format("Backend {} is {}\n", to_string(backend),
                        reason ? "unavailable: " + *reason : "available");
  }
  if (document.as_json()) return document.print();
  fmt::print("{}", text);
}

Json to_json(const Spread& spread) {
  return {{"mean", spread.mean}, {"median", spread.median}, {"deviation", spread.deviation}};
}

// Which figures of a source have a meaning.
struct Known {
  bool velocities;
  bool potential;
};

Json describe(const Summary& summary, const Known& known) {
  const auto only_if = [](bool condition, const Json& value) { return condition ? value : Json(); };
  const bool both = known.velocities && known.potential;
  Json radii;
  for (std::size_t k = 0; k < kLagrangianShares.size(); ++k) {
    radii[fmt::format("{:.0f}%", 100 * kLagrangianShares.at(k))] = summary.lagrangian_radii.at(k);
  }
  return {{"bodies", summary.bodies},
          {"total_mass", summary.totals.mass},
          {"center_of_mass", cli::to_json(summary.center_of_mass)},
          {"mean_velocity", only_if(known.velocities, cli::to_json(summary.mean_velocity))},
          {"angular_momentum",
           only_if(known.velocities, cli::to_json(summary.totals.angular_momentum))},
          {"kinetic_energy", only_if(known.velocities, summary.totals.kinetic)},
          {"potential_energy", only_if(known.potential, summary.totals.potential)},
          {"total_energy", only_if(both, summary.totals.energy())},
          {"virial_ratio", only_if(both && summary.totals.potential != 0, summary.virial_ratio)},
          {"center", cli::to_json(summary.center)},
          {"lagrangian_radii", radii},
          {"speed", only_if(known.velocities, to_json(summary.speed))},
          {"mass", to_json(summary.mass)}};
}

// Empty, with a note, for bodies that have no finite forces. They can still be summarised.
std::vector<double> sum_potential(const Scene& scene, StatisticsOptions& options,
                                  Document& document) {
  try {
    Simulation simulation(scene.start);
    document.note(simulation.take_notes());
    document.add(describe_forces(simulation.plan()));
    options.backend = simulation.plan().solver->backend;
    return simulation.forces().potential;
  } catch (const InputError& error) {
    if (scene.start.settings.solver || scene.start.settings.precision) throw;
    document.note({fmt::format("The potential energy is unknown: {}.", error.what())});
    return {};
  }
}

void print_statistics(const Scene& scene, bool with_potential, Document& document) {
  const Settings& settings = scene.start.settings;
  document["title"] = scene.title;
  document["format"] = scene.format;
  document["units"] = nbody::describe(scene.units);
  document["G"] = scene.G();
  document["time"] = scene.start.clock.time;
  document["step"] = scene.start.clock.step;
  note_obstacles(scene, document);

  StatisticsOptions options{.backend = settings.backend.value_or(Backend::cpu),
                            .device = settings.device.value_or(0),
                            .threads = settings.threads.value_or(cpu_info().threads)};
  const auto potential =
      with_potential ? sum_potential(scene, options, document) : std::vector<double>{};
  const Statistics statistics = compute_statistics(scene.start.bodies, potential, options);
  const Known known{.velocities = std::ranges::count(scene.obstacles, Obstacle::Kind::no_velocities,
                                                     &Obstacle::kind) == 0,
                    .potential = !potential.empty()};
  // OpenCL sums only the potential; the bodies themselves stay on the host.
  document["backend"] = to_string(options.backend);
  document["statistics_ms"] = {{"compute", statistics.compute_ms},
                               {"transfer", statistics.transfer_ms}};
  document.add(describe(statistics.all, known));
  // As text, a lone group would only repeat the whole.
  if (document.as_json() || statistics.groups.size() > 1) {
    for (const Summary& group : statistics.groups) {
      Json facts{{"name", group.name}};
      facts.update(describe(group, known));
      document["groups"].push_back(facts);
    }
  }
  document.print();
}

}  // namespace

void info_command(Arguments arguments) {
  CommandLine line(
      "nbody info",
      "Summarise a source. With none, show the hardware and which backends it can run.");
  Document document(line);
  bool no_energy = false;
  line.flag("--no-energy", "Leave out the potential energy, which costs a force sum", no_energy);
  SourceRequest request;
  add_source_options(line, request);
  if (!line.parse(arguments)) return;

  if (request.name.empty()) return print_hardware(document, request.settings.device.value_or(0));
  print_statistics(load_source(line, request, document), !no_energy, document);
}

}  // namespace nbody::cli
