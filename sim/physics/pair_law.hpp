#pragma once

#include "sim/vec3.hpp"

// Every solver on every backend uses the few lines of newton.h, and differs from the others only in
// which pairs it takes, where and in what order.

namespace nbody {

#define NBODY_LAW       \
  template <class Real> \
  NBODY_MATH
#define Real3 Vec3<Real>  // NOLINT(readability-identifier-naming)
#include "sim/physics/newton.h"
#undef Real3
#undef NBODY_LAW

template <class Real>
struct alignas(4 * sizeof(Real)) PointMass {
  Vec3<Real> position;
  Real mass;
};

// A `Root` says how some hardware takes 1 / sqrt(x): an `estimate`, and the number of `kTerms` of
// a series that bring it to full precision. This one is the textbook's.
struct ExactRoot {
  static constexpr int kTerms = 0;

  template <class T>
  NBODY_MATH static T estimate(T x) {
    return 1 / std::sqrt(x);
  }
};

// x^(-3/2). Correcting the cube of the estimate takes fewer operations than cubing a corrected one.
template <class Root, class T>
NBODY_MATH T inverse_root_cubed(const T& x) {
  const T root = Root::estimate(x);
  const T square = root * root;
  const T cube = weight_at(root, square);
  // The true value is cube * (1 - e)^(-3/2).
  [[maybe_unused]] const T e = 1.0F - x * square;
  if constexpr (Root::kTerms == 0) {
    return cube;
  } else if constexpr (Root::kTerms == 1) {
    return cube * (1.0F + e * 1.5F);
  } else if constexpr (Root::kTerms == 2) {
    return cube * (1.0F + e * (1.5F + e * 1.875F));
  } else {
    return cube * (1.0F + e * (1.5F + e * (1.875F + e * 2.1875F)));
  }
}

// The geometry of two bodies. T is a number, or a SIMD vector with one pair in each lane.
template <class T>
struct Pair {
  Vec3<T> offset;  // From the target to the source.
  T distance2;     // Softened.
  T weight;        // 1 / distance^3.
};

template <class Root, class T>
NBODY_MATH Pair<T> pair_at(const Vec3<T>& offset, const T& softening2) {
  const T distance2 = softened_distance2(offset, softening2);
  return {offset, distance2, inverse_root_cubed<Root>(distance2)};
}

// The gravity summed so far at one body, with G = 1.
template <class T>
struct Field {
  Vec3<T> acceleration{};
  T depth{};  // Minus the potential.

  // Adds the pull of the pair's source on its target.
  template <bool kPotential>
  NBODY_MATH void pull(const Pair<T>& pair, const T& source_mass) {
    acceleration += acceleration_by(source_mass, pair.weight, pair.offset);
    if constexpr (kPotential) depth += depth_by(source_mass, pair.weight, pair.distance2);
  }

  // Adds the pull of the pair's target on its source: Newton's third law.
  template <bool kPotential>
  NBODY_MATH void pull_back(const Pair<T>& pair, const T& target_mass) {
    acceleration -= acceleration_by(target_mass, pair.weight, pair.offset);
    if constexpr (kPotential) depth += depth_by(target_mass, pair.weight, pair.distance2);
  }

  template <class U>
  NBODY_MATH Field& operator+=(const Field<U>& other) {
    acceleration += vec_cast<T>(other.acceleration);
    depth += other.depth;
    return *this;
  }
};

}  // namespace nbody
