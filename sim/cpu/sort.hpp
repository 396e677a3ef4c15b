#pragma once

#include <hwy/base.h>

#include <span>

namespace nbody::cpu {

// A key in `hi` and an index in `lo`, so that equal keys keep their order.
using KeyedIndex = hwy::uint128_t;

void parallel_sort(int threads, std::span<KeyedIndex> items);

}  // namespace nbody::cpu
