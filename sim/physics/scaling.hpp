#pragma once

#include <cstddef>

#include "sim/physics/pair_law.hpp"

namespace nbody {

// The middle and the spread of the bodies along one axis. Medians, since one outlier ruins a mean.
struct AxisSpread {
  static constexpr int kSamples = 32;  // One for each lane of a warp.

  double median;
  double deviation;  // The median distance from the median.

  NBODY_MATH static std::size_t sample(int k, std::size_t count) { return k * count / kSamples; }
};

// The coordinates in which a solver sums, so that metres and kilograms, or a cluster far from the
// origin, fit single precision. Double precision needs only the unit of mass.
struct Scaling {
  double G = 1;
  double softening = 0;
  double heaviest = 1;  // The unit of mass.
  Vec3d origin{};
  double per_length = 1;  // A power of two, so that scaling rounds nothing.

  // The softening sets the unit of length if there is one, and the bodies' spread if not. Either
  // way the scaled softening is known before the positions are, and kernels take it as a constant.
  NBODY_MATH void fit_softening() {
    // With the softening at 2^-32, 1 / r^3 stays finite and normal out to 1e22 times it.
    if (softening > 0) per_length = std::ldexp(1.0, -32 - std::ilogb(softening));
  }

  NBODY_MATH void fit(const Vec3<AxisSpread>& spread) {
    const double size = max_of(spread.x.deviation, max_of(spread.y.deviation, spread.z.deviation));
    const double length = size > 0 && std::isfinite(size) ? size : softening > 0 ? softening : 1;
    // With the spread at 2^-16, it does so from 1e-8 to 1e17 times the spread.
    if (softening == 0) per_length = std::ldexp(1.0, -16 - std::ilogb(length));

    // Rounding the median leaves a system that is already centred where it is.
    const double grid = std::ldexp(1.0, std::ilogb(length) + 2);
    for (int axis = 0; axis < 3; ++axis)
      origin[axis] = grid * std::rint(spread[axis].median / grid);
  }

  template <class Real>
  [[nodiscard]] NBODY_MATH Real pack_mass(double mass) const {
    return static_cast<Real>(mass == heaviest ? 1 : mass / heaviest);
  }

  template <class Real>
  [[nodiscard]] NBODY_MATH PointMass<Real> pack(double mass, const Vec3d& position) const {
    return {vec_cast<Real>((position - origin) * per_length), pack_mass<Real>(mass)};
  }

  template <class Real>
  [[nodiscard]] NBODY_MATH Real softening2() const {
    return static_cast<Real>((softening * per_length) * (softening * per_length));
  }

  // What a Field's acceleration and depth are to be multiplied by.
  [[nodiscard]] NBODY_MATH double acceleration_unit() const {
    return G * heaviest * per_length * per_length;
  }
  [[nodiscard]] NBODY_MATH double potential_unit() const { return -G * heaviest * per_length; }
};

}  // namespace nbody
