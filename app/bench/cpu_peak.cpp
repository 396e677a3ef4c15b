#include "sim/cpu/simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "app/bench/cpu_peak.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/highway.h>

#include <algorithm>
#include <cstring>
#include <vector>

#include "app/bench/peak.hpp"

HWY_BEFORE_NAMESPACE();
namespace nbody::bench::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// Twelve independent chains keep two multiply-add units of latency 5 full. Returns the flops.
template <class T>
double multiply_add() {
  constexpr int kRounds = 1 << 20;
  const hn::ScalableTag<T> tag;
  const auto half = hn::Set(tag, T{0.5});
  const auto run = [&](auto... chains) HWY_ATTR {
    for (int round = 0; round < kRounds; ++round) ((chains = hn::MulAdd(chains, half, half)), ...);
    T sum = (hn::ReduceSum(tag, chains) + ...);
    hwy::PreventElision(sum);
    return 2.0 * kRounds * sizeof...(chains) * hn::Lanes(tag);
  };
  const auto from = [&](int start) HWY_ATTR { return hn::Iota(tag, start + 2); };
  return run(from(0), from(1), from(2), from(3), from(4), from(5), from(6), from(7), from(8),
             from(9), from(10), from(11));
}

double single_flops() { return multiply_add<float>(); }
double double_flops() { return multiply_add<double>(); }

}  // namespace nbody::bench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nbody::bench {

HWY_EXPORT(single_flops);
HWY_EXPORT(double_flops);

Peak measure_cpu_peak(int threads) {
  const auto on_all_threads = [threads](auto work) {
    return best_rate(30, [&] {
      double amount = 0;
#pragma omp parallel for num_threads(threads) reduction(+ : amount)
      for (int thread = 0; thread < threads; ++thread) amount += work(thread);
      return amount;
    });
  };

  constexpr std::size_t kBytes = 256 << 20;  // More than the caches hold.
  std::vector<char> memory(kBytes);
  const auto copy = [&, share = kBytes / threads](int thread) {
    char* start = memory.data() + thread * share;
    std::memcpy(start, start + share / 2, share / 2);
    return static_cast<double>(share);
  };
  const auto in_single = [](int) { return HWY_DYNAMIC_DISPATCH(single_flops)(); };
  const auto in_double = [](int) { return HWY_DYNAMIC_DISPATCH(double_flops)(); };

  // Each rate is taken in several turns. Two threads may share a core for tens of milliseconds,
  // above all when they are new, and that halves it.
  Peak peak{.backend = "cpu", .threads = threads};
  for (int turn = 0; turn < 4; ++turn) {
    peak.single_flops = std::max(peak.single_flops, on_all_threads(in_single));
    peak.double_flops = std::max(peak.double_flops, on_all_threads(in_double));
    peak.bytes_per_second = std::max(peak.bytes_per_second, on_all_threads(copy));
  }
  return peak;
}

}  // namespace nbody::bench
#endif
