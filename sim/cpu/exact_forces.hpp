#pragma once

#include <cstdint>
#include <span>

#include "sim/physics/exact_force.hpp"

namespace nbody::cpu {

struct ExactJob {
  std::span<const double> mass;
  std::span<const Vec3d> position;
  double G;
  double softening;
};

// Adds the pull of all the bodies on each of `targets` to its sample.
void add_exact_forces(const ExactJob& job, std::span<const std::uint32_t> targets,
                      std::span<ForceSample> samples);

}  // namespace nbody::cpu
