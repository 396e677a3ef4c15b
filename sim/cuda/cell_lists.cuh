#pragma once

// Lists of cells that a warp writes and reads together, 32 at a time.

#include "sim/cuda/warp.cuh"
#include "sim/physics/cells.hpp"

namespace nbody::cuda {

// A list is a chain of chunks from one pool, each with an entry for every lane. Which chunks a list
// gets depends on timing, but what it holds and in what order does not.
struct ListPool {
  std::uint32_t* entries;  // kNoCell where a chunk is not full.
  std::uint32_t* next;     // kNoCell at the end of a list.
  std::uint32_t* used;     // Past `capacity` if chunks were lost: the walk must be repeated.
  std::uint32_t capacity;

  __device__ void prepend(std::uint32_t& list, std::uint32_t entry) const {
    std::uint32_t chunk = lane_index() == 0 ? atomicAdd(used, 1) : 0;
    chunk = __shfl_sync(kAllLanes, chunk, 0);
    if (chunk >= capacity) return;
    entries[std::size_t{chunk} * kWarp + lane_index()] = entry;
    if (lane_index() == 0) next[chunk] = list;
    list = chunk;
  }

  // Returns this lane's entry of the first chunk, and moves `list` on to the rest.
  __device__ std::uint32_t take(std::uint32_t& list) const {
    const std::uint32_t entry = entries[std::size_t{list} * kWarp + lane_index()];
    list = next[list];
    return entry;
  }
};

// A stack in shared memory that all the lanes of a warp push to at once, in the order of the lanes.
struct WarpStack {
  std::uint32_t* items;
  unsigned size = 0;

  __device__ void push_if(bool wanted, std::uint32_t item) {
    const unsigned pushers = __ballot_sync(kAllLanes, wanted);
    if (wanted) items[size + __popc(pushers & ((1U << lane_index()) - 1))] = item;
    size += __popc(pushers);
  }

  // Takes up to `most` items off, and returns the `which`-th of them, or kNoCell.
  __device__ std::uint32_t pop(unsigned most = kWarp, unsigned which = lane_index()) {
    const unsigned taken = min(size, most);
    size -= taken;
    __syncwarp();
    const std::uint32_t item = which < taken ? items[size + which] : kNoCell;
    __syncwarp();
    return item;
  }
};

}  // namespace nbody::cuda
