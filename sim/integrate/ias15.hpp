#pragma once

#include <memory>

#include "sim/integrate/integrator.hpp"

namespace nbody {

// Gauss-Radau steps of adaptive length. Stopping at a given time does not disturb them: that state
// comes from a side step, and the run goes on from the last whole step. A step counts once begun.
std::unique_ptr<Integrator> make_ias15(const Checkpoint& start, const Plan& plan, Engine& engine);

}  // namespace nbody
