#pragma once

#include "sim/plan.hpp"

namespace nbody {

// Sets the plan's solver and precision, given the rest of it. The rules are fixed thresholds on
// the number of bodies, the accuracy and the backend, so that a run repeats on any thread count.
void choose_solver(const Checkpoint& start, Plan& plan, std::vector<std::string>& notes);

const SolverInfo& fastest_exact_solver(Backend backend);

}  // namespace nbody
