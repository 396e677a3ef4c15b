#include "sim/integrate/defaults.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include "sim/analysis/force_error.hpp"

namespace nbody {
namespace {

constexpr std::size_t kSampleSize = 1024;
constexpr std::size_t kNeighbours = 8;

double quantile(std::vector<double> values, double share) {
  const auto rank = static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size() - 1));
  std::ranges::nth_element(values, values.begin() + rank);
  return values.begin()[rank];
}

}  // namespace

double suggest_softening(const Bodies& bodies) {
  if (bodies.size() <= kFewBodies) return 0;
  const auto sample = spread_sample(bodies.size(), kSampleSize);
  const double crowd = static_cast<double>(kNeighbours * bodies.size() / sample.size());
  std::vector<double> spacings;
  for (const auto i : sample) {
    std::vector<double> distances;
    for (const auto j : sample) {
      const double r = norm(bodies.position[i] - bodies.position[j]);
      if (r > 0) distances.push_back(r);
    }
    if (distances.size() < kNeighbours) continue;
    std::ranges::nth_element(distances, distances.begin() + kNeighbours - 1);
    spacings.push_back(distances[kNeighbours - 1] * std::cbrt(4 * std::numbers::pi / 3 / crowd));
  }
  return spacings.empty() ? 1 : 0.4 * quantile(spacings, 0.25);
}

double suggest_step(const Bodies& bodies, double G, double softening) {
  const auto sample = spread_sample(bodies.size(), kSampleSize);
  const double weight = static_cast<double>(bodies.size()) / static_cast<double>(sample.size());
  std::vector<double> rates;
  for (const auto i : sample) {
    double rate = 0;
    for (const auto j : sample) {
      const Vec3d d = bodies.position[i] - bodies.position[j];
      const double r2 = dot(d, d) + softening * softening;
      if (i != j && r2 > 0) rate += G * weight * bodies.mass[j] / (r2 * std::sqrt(r2));
    }
    rates.push_back(rate);
  }
  const double rate = quantile(rates, bodies.size() <= kFewBodies ? 1 : 0.75);
  return rate > 0 ? 0.03 / std::sqrt(rate) : 1;
}

}  // namespace nbody
