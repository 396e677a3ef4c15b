// Takes the place of the library's force_error.cpp when it is linked, and spoils the last body's
// force on its way from the solver to the check. NBODY_FAULT is the factor, such as 1.1 or nan.

#include <cstdlib>
#include <string>

#include "sim/analysis/force_error.hpp"

#define measure_force_error measure_unspoilt  // NOLINT(readability-identifier-naming)
#include "sim/analysis/force_error.cpp"
#undef measure_force_error

nbody::ForceError nbody::measure_force_error(std::span<const ForceSample> samples) {
  std::vector<ForceSample> spoilt(samples.begin(), samples.end());
  const char* factor = std::getenv("NBODY_FAULT");
  if (factor != nullptr && !spoilt.empty()) spoilt.back().computed *= std::stod(factor);
  return measure_unspoilt(spoilt);
}
