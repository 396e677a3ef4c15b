#include "app/bench/timing.hpp"

#include <algorithm>
#include <cmath>

namespace nbody::bench {
namespace {

double percentile(const std::vector<double>& sorted, double share) {
  const double place = share * static_cast<double>(sorted.size() - 1);
  const auto below = static_cast<std::size_t>(place);
  const std::size_t above = std::min(below + 1, sorted.size() - 1);
  return std::lerp(sorted.at(below), sorted.at(above), place - static_cast<double>(below));
}

}  // namespace

double median(std::vector<double> samples) { return summarise(std::move(samples)).median; }

Timing summarise(std::vector<double> samples) {
  std::ranges::sort(samples);
  const double middle = percentile(samples, 0.5);
  const double spread = percentile(samples, 0.9) - percentile(samples, 0.1);
  return {.median = middle,
          .min = samples.front(),
          .max = samples.back(),
          .noise = std::max(kLeastNoise, spread / middle),
          .samples = static_cast<int>(samples.size())};
}

}  // namespace nbody::bench
