// Takes the place of the library's force_error.cpp when it is linked, and spoils the last body's
// force on its way from the solver to the check. NBODY_FAULT is the factor, such as 1.1 or nan.

#include <cstdlib>
#include <string>

#include "sim/analysis/force_error.hpp"

#define measure_force_error measure_unspoilt  // NOLINT(readability-identifier-naming)
#include "sim/analysis/force_error.cpp"
#undef measure_force_error

nbody::ForceError nbody::measure_force_error(std::span<const Vec3d> acceleration,
                                             std::span<const std::uint32_t> sample,
                                             std::span<const ExactForce> exact) {
  std::vector<Vec3d> spoilt(acceleration.begin(), acceleration.end());
  if (const char* factor = std::getenv("NBODY_FAULT")) spoilt.back() *= std::stod(factor);
  return measure_unspoilt(spoilt, sample, exact);
}
