#pragma once

#include <cstdint>

#include "sim/vec3.hpp"

namespace nbody {

inline constexpr int kMortonBits = 21;  // For each axis.

// Interleaves three 21-bit coordinates, x highest. Sorting by the result puts neighbours together.
NBODY_MATH std::uint64_t morton_key(const Vec3<std::uint32_t>& cell) {
  std::uint64_t key = 0;
  for (int axis = 0; axis < 3; ++axis) {
    std::uint64_t bits = cell[axis];
    bits = (bits | bits << 32) & 0x001f00000000ffff;
    bits = (bits | bits << 16) & 0x001f0000ff0000ff;
    bits = (bits | bits << 8) & 0x100f00f00f00f00f;
    bits = (bits | bits << 4) & 0x10c30c30c30c30c3;
    bits = (bits | bits << 2) & 0x1249249249249249;
    key = key << 1 | bits;
  }
  return key;
}

}  // namespace nbody
