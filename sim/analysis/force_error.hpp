#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "sim/physics/exact_force.hpp"

namespace nbody {

// Percentiles of |a - a_exact| / |a_exact| over a sample of bodies. A force that is not finite
// counts as an infinite error.
struct ForceError {
  double median = 0;
  double p99 = 0;
  double max = 0;
  double max_share =
      0;  // The largest error as a share of the summed sizes of a body's pair forces.
  std::size_t samples = 0;

  // Whether the forces count as verified to this bound.
  [[nodiscard]] bool within(double bound) const { return p99 < bound && max_share < 10 * bound; }
};

ForceError measure_force_error(std::span<const ForceSample> samples);

// `wanted` of `count` bodies, or all of them, spread evenly and including the first and the last.
std::vector<std::uint32_t> spread_sample(std::size_t count, std::size_t wanted);

}  // namespace nbody
