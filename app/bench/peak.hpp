#pragma once

#include <algorithm>

#include "app/bench/machine.hpp"
#include "sim/timings.hpp"

namespace nbody::bench {

// Each takes a few tenths of a second.
Peak measure_cpu_peak(int threads);
Peak measure_cuda_peak(int device);  // Only in a build with CUDA.

// The highest rate of `work`, which returns how much it did, over repeats that last `ms`.
template <class Work>
double best_rate(double ms, Work work) {
  double best = 0;
  const Stopwatch total;
  do {
    const Stopwatch once;
    const double amount = work();
    best = std::max(best, amount / (once.ms() / 1000));
  } while (total.ms() < ms);
  return best;
}

}  // namespace nbody::bench
