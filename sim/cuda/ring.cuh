#pragma once

#include <algorithm>

#include "sim/cuda/runtime.cuh"

namespace nbody::cuda {

// A schedule that takes each pair once. The bodies are cut into groups of tiles that stand in a
// ring, and each group meets itself and the half of the ring ahead of it. It depends on the number
// of bodies alone, so every card sums alike.
struct Ring {
  unsigned tiles_per_group;
  unsigned groups;
  unsigned tiles_per_slice;  // A block takes one slice of one group's meetings.

  // Slices are short enough to fill a large card, and for their sums to keep their digits.
  static Ring of(std::size_t count, unsigned tile_size, unsigned tiles_per_group,
                 unsigned longest_slice) {
    Ring ring{tiles_per_group, divide_up(count, std::size_t{tile_size} * tiles_per_group), 0};
    const std::size_t meetings = std::size_t{ring.groups} * ring.reach(0);
    ring.tiles_per_slice = std::clamp<std::size_t>(meetings / 2048, 1, longest_slice);
    return ring;
  }

  [[nodiscard]] unsigned slices() const { return divide_up(reach(0), tiles_per_slice); }

  // The number of tiles that a group meets. Of two groups that stand opposite, the first does the
  // work.
  [[nodiscard]] __host__ __device__ unsigned reach(unsigned group) const {
    return tiles_per_group * (groups / 2 + (groups % 2 == 1 || group < groups / 2 ? 1 : 0));
  }

  // The tile that lies `ahead` places on from the group's first.
  [[nodiscard]] __device__ unsigned tile(unsigned group, unsigned ahead) const {
    const unsigned place = group * tiles_per_group + ahead;
    return place < groups * tiles_per_group ? place : place - groups * tiles_per_group;
  }
};

}  // namespace nbody::cuda
