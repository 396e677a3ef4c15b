#include "app/options/source_options.hpp"

#include "app/options/values.hpp"
#include "sim/io/text/fields.hpp"

namespace nbody {
namespace {

std::optional<Backend> read_backend(const std::string& text) {
  return parse_backend(parse_choice(text).value_or("auto"));
}

std::optional<Precision> read_precision(const std::string& text) {
  return parse_precision(parse_choice(text).value_or("auto"));
}

}  // namespace

std::optional<std::string> parse_choice(const std::string& text) {
  const std::string name = io::lower_case(text);
  return name == "auto" ? std::nullopt : std::optional(name);
}

void add_source_options(CommandLine& line, SourceRequest& request) {
  add_loading_options(line, request);
  add_body_count_option(line, request);
  add_physics_options(line, request.settings);
  add_solver_options(line, request.settings);
  add_tuning_options(line, request.settings);
  line.section("Options");
}

void add_loading_options(CommandLine& line, SourceRequest& request) {
  line.section("Source");
  line.text("SOURCE", "", "A built-in scene (see 'nbody list'), a scene file or a particle file",
            request.name);
  line.option("--seed", "K", "The seed of a generated scene", request.seed, parse_count);
  line.option("--units", "NAME", "The source's units, which set G: nbody, solar, galactic or si",
              request.units, parse_choice);
  line.option("-G", "G", "The gravitational constant, in the source's units", request.settings.G,
              parse_positive);
  line.text("--columns", "LIST",
            "A text table's layout, such as m,x,y,z,vx,vy,vz; _ skips a column", request.columns);
  line.flag("--at-rest", "Start the bodies of a file that has no velocities at rest",
            request.at_rest);
  line.flag("--isolated", "Treat a comoving or periodic box as an isolated system",
            request.isolated);
  line.repeated("--add", "FILE", "Put the object of a JPL Horizons table into the solar system",
                [&request](const std::string& path) { request.add.emplace_back(path); });
}

void add_body_count_option(CommandLine& line, SourceRequest& request) {
  line.section("Source");
  line.option("-n,--bodies", "N", "How many bodies a generated scene has: 100000, 1e5 or 100k",
              request.bodies, parse_body_count);
}

void add_physics_options(CommandLine& line, Settings& settings) {
  line.section("Physics");
  line.option("--integrator", "NAME", "auto, or an integrator from 'nbody list'",
              settings.integrator, parse_choice);
  line.option("--dt", "T", "The step, in the source's units", settings.dt, parse_number);
  line.option("--softening", "L", "Plummer's softening length, in the source's units",
              settings.softening, parse_non_negative);
}

void add_solver_options(CommandLine& line, Settings& settings) {
  line.section("Solver");
  line.option("--backend", "NAME", "auto, cpu, cuda or opencl. Only auto falls back",
              settings.backend, read_backend);
  line.option("--solver", "NAME", "auto, or a solver from 'nbody list'", settings.solver,
              parse_choice);
  line.option("--kernel", "FILE.cl", "Sum the forces with your own OpenCL kernel", settings.kernel,
              KernelFile::read);
  line.option("--precision", "NAME", "The arithmetic of the force sum: auto, single or double",
              settings.precision, read_precision);
  line.option("--accuracy", "E", "The force error to keep, at the 99th percentile",
              settings.accuracy, parse_positive);
  line.option("--device", "D", "Which GPU to use, counted from 0", settings.device, parse_index);
}

void add_tuning_options(CommandLine& line, Settings& settings) {
  line.section("Solver");
  line.option("--threads", "K", "How many CPU threads to use", settings.threads, parse_size);
  line.option("--block-size", "B", "Threads in a block of the GPU's naive and tiled solvers",
              settings.block_size, parse_size);
}

void apply_typed_auto(const CommandLine& line, Checkpoint& start) {
  const auto clear = [&](const std::string& option, auto field) {
    if (parse_choice(line.given(option))) return;
    (start.settings.*field).reset();
    (start.chosen.*field).reset();
  };
  clear("--backend", &Settings::backend);
  clear("--solver", &Settings::solver);
  clear("--precision", &Settings::precision);
  clear("--integrator", &Settings::integrator);
}

}  // namespace nbody
