#pragma once

#include "sim/cuda/all_pairs.cuh"

namespace nbody::cuda {

// A warp's group of 32 * kRows targets, held in registers, which meets tiles of 32 sources and
// computes each pair once.
//
// At step k, lane l meets source l + k, so no two lanes have the same source. The sum of reactions
// on a source follows it from lane to lane by a shuffle, and is home again after 32 steps.
template <class Real, int kRows, bool kEqualMasses, bool kPotential, int kUnroll = 32 / kRows>
class WarpTargets {
 public:
  static constexpr unsigned kSize = kWarp * kRows;
  // Shared memory for one warp. It holds the sources twice, so that l + k needs no wrapping.
  using Tile = PointMass<Real>[2 * kWarp];

  __device__ WarpTargets(const Pass<Real>& pass, unsigned first)
      : pass_(pass), first_(first + lane_index()) {
#pragma unroll
    for (int r = 0; r < kRows; ++r) targets_[r] = pass.bodies[first_ + r * kWarp];
  }

  // Meets the 32 bodies from `first_source`. Those that are targets in this block, `own`, get no
  // reaction, since each of them sums its side of the pair too.
  __device__ void meet(unsigned first_source, bool own, Tile& tile) {
    own ? meet<true>(first_source, tile) : meet<false>(first_source, tile);
  }

  __device__ void finish() const {
#pragma unroll
    for (int r = 0; r < kRows; ++r) {
      pass_.sums.template add<kPotential>(first_ + r * kWarp, fields_[r]);
    }
  }

 private:
  template <bool kOwn>
  __device__ void meet(unsigned first_source, Tile& tile) {
    const unsigned source_index = first_source + lane_index();
    __syncwarp();
    tile[lane_index()] = tile[lane_index() + kWarp] = pass_.bodies[source_index];
    __syncwarp();

    Field<Real> reaction;
    // Own tiles are rare, but with few rows their latency is what a small system waits for.
#pragma unroll(kOwn&& kRows > 2 ? 1 : kUnroll)
    for (unsigned k = 0; k < kWarp; ++k) {
      const PointMass<Real> source = tile[lane_index() + k];
#pragma unroll
      for (int r = 0; r < kRows; ++r) {
        Pair<Real> pair = pair_of(targets_[r].position, source.position, pass_.softening2);
        if (kOwn && k == 0 && source_index == first_ + r * kWarp) pair.weight = 0;
        fields_[r].template pull<kPotential>(pair, kEqualMasses ? 1 : source.mass);
        reaction.template pull_back<kPotential>(pair, kEqualMasses ? 1 : targets_[r].mass);
      }
      if constexpr (!kOwn) pass_along(reaction);
    }
    if constexpr (!kOwn) pass_.sums.template add<kPotential>(source_index, reaction);
  }

  __device__ static void pass_along(Field<Real>& field) {
    const int next = static_cast<int>(lane_index() + 1);  // The shuffle wraps around by itself.
    Vec3<Real>& a = field.acceleration;
    a = {__shfl_sync(kAllLanes, a.x, next), __shfl_sync(kAllLanes, a.y, next),
         __shfl_sync(kAllLanes, a.z, next)};
    if constexpr (kPotential) field.depth = __shfl_sync(kAllLanes, field.depth, next);
  }

  const Pass<Real>& pass_;
  unsigned first_;  // This lane's first target.
  PointMass<Real> targets_[kRows];
  Field<Real> fields_[kRows];
};

}  // namespace nbody::cuda
