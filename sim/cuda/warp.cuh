#pragma once

#include <functional>

#include "sim/cuda/runtime.cuh"
#include "sim/vec3.hpp"

namespace nbody::cuda {

// Every lane gets the values of the lanes that lie a multiple of `stride` from it, combined.
template <class T, class Combine>
__device__ T warp_reduce(T value, Combine combine, unsigned stride = 1) {
  for (unsigned step = stride; step < kWarp; step *= 2) {
    value = combine(value, __shfl_xor_sync(kAllLanes, value, static_cast<int>(step)));
  }
  return value;
}

template <class T>
__device__ T warp_sum(T value, unsigned stride = 1) {
  return warp_reduce(value, std::plus<T>{}, stride);
}

template <class T>
__device__ T warp_max(T value) {
  return warp_reduce(value, [](T a, T b) { return max_of(a, b); });
}

}  // namespace nbody::cuda
