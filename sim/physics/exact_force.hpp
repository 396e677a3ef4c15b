#pragma once

#include "sim/physics/pair_law.hpp"

namespace nbody {

// The yardstick for every solver: a body's acceleration summed pair by pair in double precision,
// from the unrounded state. T is a double or a SIMD vector of them.
template <class T>
struct ExactSum {
  Vec3<T> acceleration{};
  T size{};  // The sum of the sizes of the pair accelerations, to a few digits.

  // `gm` is G times the mass of a source that lies at the offset `d`.
  template <class Root = ExactRoot>
  NBODY_MATH static ExactSum of(const T& gm, const Vec3<T>& d, double softening) {
    const T strength = gm * pair_at<Root>(d, softening * softening - T{}).weight;
    const T length2 = dot(d, d);
    return {d * strength, length2 > 0 ? strength * length2 * Root::estimate(length2) : T{}};
  }

  NBODY_MATH ExactSum operator+(const ExactSum& b) const {
    return {acceleration + b.acceleration, size + b.size};
  }
};

using ExactForce = ExactSum<double>;

// What a solver gave for one body, beside what it should have given.
struct ForceSample {
  Vec3d computed;
  ExactForce exact;
};

}  // namespace nbody
