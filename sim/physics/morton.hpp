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

// Morton's curve is the cheaper. Hilbert's never jumps, so that any run of it is compact.
enum class CurveKind : std::uint8_t { morton, hilbert };

// Turns coordinates into the digits that interleave to their place on Hilbert's curve (Skilling
// 2004): from the top down, each level's bits turn and mirror the cube that the lower bits are in.
NBODY_MATH Vec3<std::uint32_t> hilbert_digits(Vec3<std::uint32_t> cell) {
  for (int level = kMortonBits - 1; level > 0; --level) {
    const std::uint32_t below = (1U << level) - 1;
    for (int axis = 0; axis < 3; ++axis) {
      const bool mirror = (cell[axis] >> level & 1) != 0;
      const std::uint32_t swapped = mirror ? 0 : (cell.x ^ cell[axis]) & below;
      cell.x ^= mirror ? below : swapped;
      cell[axis] ^= swapped;
    }
  }
  // What is left is a Gray code: each bit is the parity of all before it.
  cell.y ^= cell.x;
  cell.z ^= cell.y;
  std::uint32_t parity = cell.z >> 1;
  for (int shift = 1; shift < kMortonBits; shift *= 2) parity ^= parity >> shift;
  return {cell.x ^ parity, cell.y ^ parity, cell.z ^ parity};
}

}  // namespace nbody
