#pragma once

#include "sim/physics/pair_law.hpp"

namespace nbody::cuda {

// The pair law's Root on a GPU: one instruction, without the handling of denormals that rsqrt()
// wraps around it. It is good to 23 bits, which is all of a float and a start for a double.
template <class Real>
struct GpuRoot {
  static constexpr int kTerms = sizeof(Real) == 4 ? 0 : 2;

  __device__ static Real estimate(Real x) {
    Real root;
    if constexpr (sizeof(Real) == 4) {  // NOLINT(bugprone-branch-clone): the assembly differs.
      asm("rsqrt.approx.ftz.f32 %0, %1;" : "=f"(root) : "f"(x));
    } else {
      asm("rsqrt.approx.ftz.f64 %0, %1;" : "=d"(root) : "d"(x));
    }
    return root;
  }
};

// Fills the spare places of a tile: massless, and too far away to pull even if it is taken to have
// a mass. The square of its distance is finite, and one over the cube is as good as zero.
template <class Real>
NBODY_MATH constexpr PointMass<Real> ghost() {
  constexpr auto kFar = static_cast<Real>(sizeof(Real) == 4 ? 1e18 : 1e120);
  return {{kFar, kFar, kFar}, 0};
}

template <class Real>
__device__ inline Pair<Real> pair_of(const Vec3<Real>& target, const Vec3<Real>& source,
                                     Real softening2) {
  return pair_at<GpuRoot<Real>>(source - target, softening2);
}

}  // namespace nbody::cuda
