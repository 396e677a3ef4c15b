#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "app/bench/report.hpp"

namespace nbody::bench {

// A result against the verified ones of its own size and precision.
struct SpeedUp {
  std::optional<double> over_best_cpu;
  std::optional<double> over_rung_before;
};

// `result` is one of `report.results`.
SpeedUp speed_up(const Report& report, const Result& result);

// The size from which one kind of solver beats another at every larger size that was measured.
struct Crossover {
  std::string name;  // "CPU to GPU", "all pairs to multipole on cuda"
  std::string precision;
  std::uint64_t bodies = 0;
  std::uint64_t bodies_before = 0;  // The largest size at which it did not.
};

std::vector<Crossover> find_crossovers(const Report& report);

// Each check returns a sentence for each failure.

// Fails the rungs that are slower than in `baseline` by more than the noise of both. Throws
// InputError if the two did unlike work or share no rung.
std::vector<std::string> check_baseline(const Report& report, const Report& baseline);

// Fails each GPU, or the CPU if no GPU was measured, whose best all-pairs solver is below the rate.
std::vector<std::string> check_min_rate(const Report& report, double interactions_per_second);

}  // namespace nbody::bench
