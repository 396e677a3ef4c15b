#include "sim/cuda/levels.cuh"

#include <thrust/iterator/counting_iterator.h>

#include <cub/block/block_scan.cuh>
#include <cub/device/device_select.cuh>
#include <utility>

namespace nbody::cuda {
namespace {

// From this few cells up, one block makes all the levels sooner than the host could launch them.
constexpr std::uint32_t kNarrow = 16384;
constexpr int kTopThreads = 1024;

// The scan's threads each take many items, which is too slow a way to run the test itself.
__global__ void test_items(StartsCell starts_cell, bool* flags) {
  const unsigned i = thread_index();
  if (i < starts_cell.count) flags[i] = starts_cell(i);
}

__global__ void take_depths(const Depth* below, const std::uint32_t* starts, unsigned count,
                            Depth* depths) {
  const unsigned k = thread_index();
  if (k < count) depths[k] = below[starts[k]];
}

__global__ void __launch_bounds__(kTopThreads)
    add_top_levels(Level below, int level, std::uint32_t* starts, Depth* depths,
                   LevelBuilder::Shape* shape) {
  using Scan = cub::BlockScan<std::uint32_t, kTopThreads, cub::BLOCK_SCAN_WARP_SCANS>;
  __shared__ typename Scan::TempStorage storage;
  for (; below.count > 1; ++level) {
    const StartsCell starts_cell{depths + below.begin, below.count, level};
    // Each thread takes a run of items, and notes in the bits of a word which of them start cells.
    const unsigned run = divide_up(below.count, kTopThreads);
    const unsigned first = threadIdx.x * run;
    unsigned marks = 0;
    for (unsigned i = first; i < min(first + run, below.count); ++i) {
      marks |= (starts_cell(i) ? 1U : 0U) << (i - first);
    }
    std::uint32_t cell = 0;
    std::uint32_t count = 0;
    Scan(storage).ExclusiveSum(__popc(marks), cell, count);
    for (cell += below.end(); marks != 0; marks &= marks - 1, ++cell) {
      starts[cell] = first + __ffs(static_cast<int>(marks)) - 1;
      depths[cell] = starts_cell.depth[starts[cell]];
    }
    below = {below.end(), count, below.begin, below.count};
    if (threadIdx.x == 0) shape->levels[level] = below;
    __syncthreads();
  }
  if (threadIdx.x == 0) shape->count = level;
}

}  // namespace

void LevelBuilder::build(const Depth* body_depths, std::uint32_t bodies) {
  flags_.reserve(bodies);
  seen_->count = 0;
  add_wide_level(body_depths, {.begin = 0, .count = bodies});
  while (levels().back().count > kNarrow) add_wide_level(nullptr, levels().back());

  const Level below = levels().back();
  make_room(below.end() + std::size_t{below.count} * kMostLevels);
  copy_async(shape_.data(), seen_.get(), 1, stream_);
  launch(add_top_levels, {1, kTopThreads, stream_}, below, seen_->count, starts_.data(),
         depths_.data(), shape_.data());
  shape_.download({seen_.get(), 1}, stream_);
}

// `body_depths` is null above the leaves.
void LevelBuilder::add_wide_level(const Depth* body_depths, const Level& below) {
  Level& level = seen_->levels[seen_->count];
  level = {body_depths != nullptr ? 0 : below.end(), 0, below.begin, below.count};
  make_room(std::size_t{level.begin} + below.count);
  const Depth* const depths = body_depths != nullptr ? body_depths : depths_.data() + below.begin;
  std::uint32_t* const starts = starts_.data() + level.begin;

  launch(test_items, grid_for(below.count, stream_), StartsCell{depths, below.count, seen_->count},
         flags_.data());
  // The count goes straight to the host: pinned memory is visible from the device.
  run_cub(scratch_, [&](void* scratch, std::size_t& bytes) {
    return cub::DeviceSelect::Flagged(scratch, bytes, thrust::counting_iterator<std::uint32_t>(0),
                                      flags_.data(), starts, &level.count, below.count, stream_);
  });
  check(cudaStreamSynchronize(stream_));
  launch(take_depths, grid_for(level.count, stream_), depths, starts, level.count,
         depths_.data() + level.begin);
  ++seen_->count;
}

void LevelBuilder::make_room(std::size_t cells) {
  const auto enlarge = [&]<class T>(DeviceArray<T>& array) {
    if (cells <= array.size()) return;
    DeviceArray<T> larger;
    larger.grow_to(cells);
    if (seen_->count > 0) copy_async(larger.data(), array.data(), levels().back().end(), stream_);
    check(cudaStreamSynchronize(stream_));
    array = std::move(larger);
  };
  enlarge(starts_);
  enlarge(depths_);
}

}  // namespace nbody::cuda
