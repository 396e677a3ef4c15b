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

  NBODY_MATH void fit(const Vec3<AxisSpread>& spread) {
    // With the typical distance at 2^-16, 1 / r^3 stays finite and normal from 1e-8 to 1e17 of it.
    constexpr int kTypicalExponent = -16;
    const auto exponent_of = [](double x) { return x > 0 && std::isfinite(x) ? std::ilogb(x) : 0; };
    const double size = max_of(spread.x.deviation, max_of(spread.y.deviation, spread.z.deviation));
    per_length = std::ldexp(1.0, kTypicalExponent - exponent_of(max_of(size, softening)));

    // Rounding the median leaves a system that is already centred where it is.
    const double grid = std::ldexp(1.0, exponent_of(size > 0 ? size : softening) + 2);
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
