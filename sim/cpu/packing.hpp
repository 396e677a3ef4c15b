#pragma once

#include <span>
#include <type_traits>

#include "sim/solver.hpp"

namespace nbody::cpu {

Vec3<AxisSpread> measure_spread(std::span<const Vec3d> position);

// The coordinates in which to sum this job in `Real` arithmetic.
template <class Real>
Scaling fit_scaling(const SolverSetup& setup, const ForceJob& job) {
  Scaling scaling = setup.scaling;
  if constexpr (std::is_same_v<Real, float>) {
    scaling.fit(measure_spread({job.position, setup.count}));
  }
  return scaling;
}

// Writes a body's finished sum to the job, in the source's units.
template <class Real>
void store(const ForceJob& job, const Scaling& scaling, std::size_t i, const Field<Real>& field) {
  job.acceleration[i] = vec_cast<double>(field.acceleration) * scaling.acceleration_unit();
  if (job.potential != nullptr) job.potential[i] = field.depth * scaling.potential_unit();
}

}  // namespace nbody::cpu
