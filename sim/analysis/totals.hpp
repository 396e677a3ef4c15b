#pragma once

#include "sim/vec3.hpp"

namespace nbody {

// The sums over all bodies that gravity conserves, and their parts.
struct Totals {
  double mass = 0;
  double kinetic = 0;
  double potential = 0;
  Vec3d mass_moment{};  // The centre of mass times the mass.
  Vec3d momentum{};
  Vec3d angular_momentum{};  // About the origin.
  double dissipated = 0;     // The energy that mergers have taken, which is no error.

  [[nodiscard]] double energy() const { return kinetic + potential; }

  // One body's share. Each pair's potential energy is split between its two bodies.
  NBODY_MATH static Totals of(double m, const Vec3d& x, const Vec3d& v, double body_potential) {
    return {m, 0.5 * m * dot(v, v), 0.5 * m * body_potential, m * x, m * v, m * cross(x, v)};
  }

  NBODY_MATH Totals operator+(const Totals& b) const {
    return {mass + b.mass,
            kinetic + b.kinetic,
            potential + b.potential,
            mass_moment + b.mass_moment,
            momentum + b.momentum,
            angular_momentum + b.angular_momentum,
            dissipated + b.dissipated};
  }
};

// |E - E0| / |E0|. Where the energy starts at almost nothing, as on a parabolic orbit, the change
// is measured against the size of its parts instead.
inline double energy_error(const Totals& start, const Totals& now) {
  const double change =
      std::abs(now.energy() - start.energy() + (now.dissipated - start.dissipated));
  const double parts = start.kinetic - start.potential;
  const double scale = std::abs(start.energy()) > 1e-6 * parts ? std::abs(start.energy()) : parts;
  return change == 0 ? 0 : change / scale;
}

}  // namespace nbody
