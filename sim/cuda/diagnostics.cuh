#pragma once

#include "sim/analysis/totals.hpp"
#include "sim/cuda/state.cuh"
#include "sim/physics/exact_force.hpp"

namespace nbody::cuda {

// Samples of the state on the device, and sums over it. The sums add in a fixed order, so their
// bits repeat.
class Diagnostics {
 public:
  Diagnostics(const StateView& state, cudaStream_t stream) : state_(state), stream_(stream) {}

  void gather(std::span<const std::uint32_t> bodies, std::span<Vec3d> position,
              std::span<Vec3d> velocity);
  Totals totals(const double* potential);
  std::vector<ForceSample> sample_forces(std::span<const std::uint32_t> bodies, double G,
                                         double softening);

 private:
  StateView state_;
  cudaStream_t stream_;
  DeviceArray<Totals> totals_;
  DeviceArray<std::uint32_t> sample_;
  DeviceArray<Vec3d> gathered_;
  DeviceArray<ForceSample> forces_;
};

}  // namespace nbody::cuda
