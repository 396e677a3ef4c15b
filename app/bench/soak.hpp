#pragma once

#include <optional>
#include <stop_token>
#include <string>

#include "app/bench/report.hpp"
#include "sim/simulation.hpp"

namespace nbody::bench {

// Repeats the same steps from the simulation's present state for `seconds`. `step_ms` sizes the
// rounds. Throws RunError as soon as a round ends in other bits than the first.
Soak soak(Simulation& simulation, double seconds, double step_ms, const std::stop_token& stop);

// A sentence if any tenth of the soak ran more than 10% slower than its first tenth.
std::optional<std::string> find_sag(const Soak& soak);

}  // namespace nbody::bench
