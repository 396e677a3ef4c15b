#pragma once

#include <vector>

namespace nbody::bench {

// Clocks and temperatures drift between runs by more than the samples of one run show.
inline constexpr double kLeastNoise = 0.01;

// Repeated measurements of one duration, in milliseconds.
struct Timing {
  double median = 0;
  double min = 0;
  double max = 0;
  // The distance from the 10th to the 90th percentile as a share of the median, or kLeastNoise.
  double noise = 0;
  int samples = 0;

  bool operator==(const Timing&) const = default;
};

// Both need at least one sample.
double median(std::vector<double> samples);
Timing summarise(std::vector<double> samples);

}  // namespace nbody::bench
