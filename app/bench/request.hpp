#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "app/bench/measure.hpp"
#include "sim/scenes/source.hpp"

namespace nbody::bench {

// What to measure: every combination of the lists. An empty list means all that the machine has,
// and names may be "auto".
struct Request {
  SourceRequest source;  // With no name, a Plummer sphere.
  bool unequal_masses = false;
  std::vector<std::uint64_t> bodies;  // If empty, the source's own count or the ladder's two.
  std::vector<std::string> backends;
  std::vector<std::string> solvers;
  std::vector<std::string> precisions{"single"};
  std::vector<int> devices{0};
  std::vector<int> block_sizes;      // If empty, each solver's own.
  std::optional<KernelFile> kernel;  // A further rung, whatever the lists say.
  Effort effort;
  // A rung whose step would take more seconds than this is skipped. If empty, the limit is
  // kUsualStepLimit, and does not hold for a solver that the lists name.
  std::optional<double> step_limit;
  std::optional<double> total_limit;  // Seconds after which no further rung is started.
  std::vector<Rung> insisted;         // Never skipped, such as those that a baseline has.
};

inline constexpr double kUsualStepLimit = 2;

// One combination, for any body count.
struct Contender {
  Rung rung;
  Settings settings;
  bool named = false;  // Whether the request singles out its solver.
};

// From the slowest solver to the fastest. Throws InputError for an unknown name, and
// HardwareError if a backend, a device or a solver that the request names is unavailable.
std::vector<Contender> list_contenders(const Request& request);

// The backend that "auto" stands for.
Backend best_backend();

// Fills the lists that are empty with the one solver and size that load the best device most.
void narrow_to_heaviest_load(Request& request);

// Makes it a quick run through the body counts, from 2 up to what the fastest solver here manages.
void make_sweep(Request& request);

}  // namespace nbody::bench
