#pragma once

#include "sim/vec3.hpp"

namespace nbody {

// The yardstick for every solver: a body's acceleration in plain double precision. It shares no
// code with the solvers' pair law, so that a fault there cannot hide.
struct ExactForce {
  Vec3d acceleration{};
  double size = 0;  // The sum of the sizes of the pair accelerations.

  // `gm` is G times the mass of a source that lies at the offset `d`.
  NBODY_MATH static ExactForce of(double gm, const Vec3d& d, double softening) {
    const double r2 = dot(d, d) + softening * softening;
    const double weight = gm / (r2 * std::sqrt(r2));
    return {weight * d, weight * norm(d)};
  }

  NBODY_MATH ExactForce operator+(const ExactForce& b) const {
    return {acceleration + b.acceleration, size + b.size};
  }
};

}  // namespace nbody
