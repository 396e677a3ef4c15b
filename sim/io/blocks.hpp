#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <numeric>
#include <vector>

#include "sim/bodies.hpp"

// Parallel passes over bodies. The blocks depend on the count alone, so every result has the same
// bits for any number of threads.
namespace nbody::io {

inline constexpr std::size_t kBlockSize = 16384;

// Runs the tasks on all cores. If some throw, rethrows the exception of the first of them.
void run_tasks(std::size_t count, const std::function<void(std::size_t task)>& work);

void run_each(const std::vector<std::function<void()>>& tasks);

// Calls `work(i)` for each i below `count`.
template <class Work>
void for_each_index(std::size_t count, const Work& work) {
  run_tasks((count + kBlockSize - 1) / kBlockSize, [&](std::size_t block) {
    const std::size_t end = std::min(count, (block + 1) * kBlockSize);
    for (std::size_t i = block * kBlockSize; i < end; ++i) work(i);
  });
}

// Combines `term(i)` for each i below `count`. `zero` must leave a value as it is.
template <class T, class Term, class Combine = std::plus<>>
T reduce_indices(std::size_t count, T zero, const Term& term, const Combine& combine = {}) {
  std::vector<T> parts((count + kBlockSize - 1) / kBlockSize, zero);
  run_tasks(parts.size(), [&](std::size_t block) {
    const std::size_t end = std::min(count, (block + 1) * kBlockSize);
    T part = zero;
    for (std::size_t i = block * kBlockSize; i < end; ++i) part = combine(part, term(i));
    parts[block] = part;
  });
  return std::accumulate(parts.begin(), parts.end(), zero, combine);
}

// Most of the time that a large allocation takes goes to page faults, which huge pages spare.
void ask_for_huge_pages(void* start, std::size_t bytes);

template <class T>
std::vector<T> large_vector(std::size_t count) {
  std::vector<T> values;
  values.reserve(count);
  ask_for_huge_pages(values.data(), count * sizeof(T));
  values.resize(count);
  return values;
}

// No bodies yet, but memory for `count`. Refuses what Bodies::resize refuses.
Bodies room_for_bodies(std::uint64_t count);

// As Bodies::resize gives them, but several times sooner for millions.
Bodies blank_bodies(std::uint64_t count);

}  // namespace nbody::io
