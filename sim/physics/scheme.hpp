#pragma once

#include <span>

#include "sim/vec3.hpp"

namespace nbody {

// What happens to a body between two force sums, in fractions of the step.
struct Stage {
  double kick = 0;
  double drift = 0;
  double late_kick = 0;  // After the drift, but still with the old forces.

  NBODY_MATH void apply(Vec3d& x, Vec3d& v, const Vec3d& a, double dt) const {
    v += a * (kick * dt);
    x += v * (drift * dt);
    v += a * (late_kick * dt);
  }
};

// A fixed-step integrator: stages with a force sum after each, and then a closing kick.
struct Scheme {
  std::span<const Stage> stages;
  Stage closing;
};

}  // namespace nbody
