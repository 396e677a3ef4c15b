#pragma once

#include "sim/cuda/warp.cuh"
#include "sim/physics/scaling.hpp"

namespace nbody::cuda {

// The upper median of one value from each lane.
__device__ inline double warp_median(double value) {
  unsigned smaller = 0;
#pragma unroll
  for (int lane = 0; lane < static_cast<int>(kWarp); ++lane) {
    smaller += __shfl_sync(kAllLanes, value, lane) < value ? 1 : 0;
  }
  // Of the lanes with at most half the warp below them, the one with the most holds the median.
  const unsigned best = warp_max(smaller <= kWarp / 2 ? smaller * kWarp + lane_index() : 0);
  return __shfl_sync(kAllLanes, value, static_cast<int>(best % kWarp));
}

// Every thread of a block of at least three warps calls this. Each block works the answer out for
// itself, which takes less time than a launch to do it once.
__device__ inline Vec3<AxisSpread> measure_spread(const Vec3d* position, unsigned count) {
  __shared__ AxisSpread spread[3];
  const int axis = static_cast<int>(threadIdx.x / kWarp);
  const int lane = static_cast<int>(lane_index());
  if (axis < 3) {
    const double value = position[AxisSpread::sample(lane, count)][axis];
    const double median = warp_median(value);
    const double deviation = warp_median(fabs(value - median));
    if (lane == 0) spread[axis] = {median, deviation};
  }
  __syncthreads();
  return {spread[0], spread[1], spread[2]};
}

}  // namespace nbody::cuda
