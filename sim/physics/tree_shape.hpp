#pragma once

// The shape of the multipole solver's tree. The bodies are sorted along a Morton curve, and each
// gap between neighbours has a depth: the number of halvings of space that it takes to part them.
// A level of the tree joins the items of the level below into the largest such halves that hold
// few enough. So cells are boxes that do not overlap, and are well filled wherever they are.

#include <bit>
#include <cstdint>

#include "sim/physics/morton.hpp"
#include "sim/physics/pair_law.hpp"

namespace nbody {

inline constexpr std::uint32_t kLeafSize = 32;  // At most this many bodies in a leaf,
inline constexpr std::uint32_t kChildren = 8;   // and this many cells in any other cell.

// Above this level cells are joined by their order alone, which bounds the height of the tree.
inline constexpr int kShapedLevels = 20;
inline constexpr int kMostLevels = kShapedLevels + 10;

using Depth = std::uint16_t;

// One sort of the bodies. The first orders them by 21 bits of each coordinate. While too many
// different points share a key, as beside a far outlier, each further round orders them by 11 more.
struct SortRound {
  static constexpr int kFinerBits = 11;
  static constexpr int kMostRounds = 32;
  static constexpr int kLeastExponent = -500;
  static constexpr Depth kTied = 0xff00;  // Depths from here up part equal keys by their index.

  int exponent;  // Every coordinate is smaller than 2^exponent.
  int number = 0;
  CurveKind kind = CurveKind::morton;

  template <class Real>
  NBODY_MATH static int exponent_above(const Vec3<Real>& position) {
    const Vec3<Real> size = high_corner(position, -position);
    const double largest = max_of(size.x, max_of(size.y, size.z));
    const auto biased = static_cast<int>(std::bit_cast<std::uint64_t>(largest) >> 52 & 0x7ff);
    return max_of(biased - 1022, int{kLeastExponent});
  }

  // `ties` numbers the run of equal keys that the round before left the body in.
  template <class Real>
  [[nodiscard]] NBODY_MATH std::uint64_t key(const Vec3<Real>& position, std::uint32_t ties) const {
    // Cells are aligned to zero and sized in powers of two, so the digits are exact at any depth.
    const int bits = kMortonBits - 1 - exponent + kFinerBits * number;
    const double scale = std::bit_cast<double>(static_cast<std::uint64_t>(1023 + bits) << 52);
    const double cells = 1 << (number == 0 ? kMortonBits : kFinerBits);
    Vec3<std::uint32_t> cell{};
    for (int axis = 0; axis < 3; ++axis) {
      const double place = std::floor(position[axis] * scale);
      const double digit =
          number == 0 ? place + cells / 2 : place - cells * std::floor(place / cells);
      cell[axis] = digit >= 0 && digit < cells ? static_cast<std::uint32_t>(digit) : 0;
    }
    if (number == 0 && kind == CurveKind::hilbert) cell = hilbert_digits(cell);
    return std::uint64_t{ties} << 3 * kFinerBits | morton_key(cell);
  }

  // Records the depth of the gap before sorted body i, and returns whether another round is needed.
  template <class Real>
  NBODY_MATH bool measure_gap(const std::uint64_t* keys, const PointMass<Real>* bodies,
                              std::uint32_t i, std::uint32_t count, Depth* depth) const {
    if (i == 0) {
      depth[i] = 0;
    } else if (keys[i] == keys[i - 1]) {
      depth[i] = static_cast<Depth>(kTied + leading_zeros(i ^ (i - 1)));
    } else if (number == 0 || depth[i] >= kTied) {
      depth[i] = static_cast<Depth>(3 * kFinerBits * number + leading_zeros(keys[i] ^ keys[i - 1]));
    }
    const std::uint32_t last = i + kLeafSize;
    if (last >= count || keys[i] != keys[last] || number + 1 == kMostRounds) return false;
    const auto differs = [&](std::uint32_t j) {
      const Vec3<Real> d = bodies[j].position - bodies[i].position;
      return d.x != 0 || d.y != 0 || d.z != 0;
    };
    return differs(i + 1) || differs(last);
  }

 private:
  NBODY_MATH static int leading_zeros(std::uint64_t bits) {
#ifdef __CUDA_ARCH__
    return __clzll(static_cast<std::int64_t>(bits));
#else
    return std::countl_zero(bits);
#endif
  }
};

// Says which items start a cell of the next level.
struct StartsCell {
  const Depth* depth;  // Of the gap before each item.
  std::uint32_t count;
  int level;  // Of the cells to be made; 0 for leaves.

  NBODY_MATH bool operator()(std::uint32_t i) const {
    const std::uint32_t capacity = level == 0 ? kLeafSize : kChildren;
    if (i == 0 || level >= kShapedLevels) return i % capacity == 0;
    // The half of space that this gap divides reaches to the next shallower gap on each side.
    std::uint32_t begin = i - 1;
    std::uint32_t end = i + 1;
    while (end - begin <= capacity && depth[begin] > depth[i]) --begin;
    while (end - begin <= capacity && end < count && depth[end] > depth[i]) ++end;
    return end - begin > capacity;
  }
};

}  // namespace nbody
