#include "sim/analysis/force_error.hpp"

#include <algorithm>
#include <limits>

namespace nbody {
namespace {

// A share of nothing is no error only if the error is nothing too. NaN becomes infinity.
double share(double error, double whole) {
  if (error == 0) return 0;
  const double ratio = error / whole;
  return std::isnan(ratio) ? std::numeric_limits<double>::infinity() : ratio;
}

}  // namespace

ForceError measure_force_error(std::span<const ForceSample> samples) {
  // Where symmetry cancels a body's force, as at the centre of a lattice, what is left of the
  // exact sum is rounding, and no error can be judged against it.
  constexpr double kCancelled = 1e-12;

  ForceError result{.samples = samples.size()};
  std::vector<double> errors;
  for (const auto& [computed, exact] : samples) {
    const double error = norm(computed - exact.acceleration);
    const double force = norm(exact.acceleration);
    errors.push_back(share(error, force > kCancelled * exact.size ? force : exact.size));
    result.max_share = std::max(result.max_share, share(error, exact.size));
  }
  if (errors.empty()) return result;
  std::ranges::sort(errors);
  result.median = errors[errors.size() / 2];
  result.p99 = errors[errors.size() * 99 / 100];
  result.max = errors.back();
  return result;
}

std::vector<std::uint32_t> spread_sample(std::size_t count, std::size_t wanted) {
  std::vector<std::uint32_t> sample(std::min(count, wanted));
  for (std::size_t k = 1; k < sample.size(); ++k) {
    sample[k] = static_cast<std::uint32_t>(k * (count - 1) / (sample.size() - 1));
  }
  return sample;
}

}  // namespace nbody
