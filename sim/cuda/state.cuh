#pragma once

#include "sim/cuda/runtime.cuh"
#include "sim/solver.hpp"

namespace nbody::cuda {

// A system's state as kernels see it.
struct StateView {
  const double* mass;
  Vec3d* position;
  Vec3d* velocity;
  Vec3d* acceleration;
  unsigned count;

  [[nodiscard]] ForceJob force_job(const std::stop_token& stop, PhaseTimer* timer = nullptr) const {
    return {mass, position, acceleration, nullptr, timer, stop};
  }
};

}  // namespace nbody::cuda
