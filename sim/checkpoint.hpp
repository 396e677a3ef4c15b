#pragma once

#include <vector>

#include "sim/bodies.hpp"
#include "sim/clock.hpp"
#include "sim/settings.hpp"

namespace nbody {

// All that a simulation needs to start, or to go on with the same bits as if it had never stopped.
struct Checkpoint {
  Bodies bodies;
  Clock clock;
  Settings settings;  // What was asked for.
  // What "auto" chose before the checkpoint was taken, for the fields of `settings` that are empty.
  // A simulation keeps these choices where the machine and `settings` still allow them.
  Settings chosen;
  std::vector<double> integrator_state;  // Opaque; empty for a fresh start and for fixed steps.
};

}  // namespace nbody
