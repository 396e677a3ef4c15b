#pragma once

#include <cmath>
#include <cstdint>
#include <numbers>
#include <utility>

#include "sim/vec3.hpp"

namespace nbody::scenes {

// The random numbers of one body. They depend on the seed and the body's index alone, so bodies
// can be made in any order. The generator is SplitMix64 (Steele, Lea and Flood 2014).
class Random {
 public:
  Random(std::uint64_t seed, std::uint64_t body) : state_(mix(mix(seed) + body * kGolden)) {}

  // Between 0 and 1, and never either.
  double uniform() { return (static_cast<double>(mix(state_ += kGolden) >> 12) + 0.5) * 0x1p-52; }

  // Two independent standard normal numbers (Marsaglia's polar method).
  std::pair<double, double> normals() {
    const auto [x, y, r2] = in_circle();
    const double scale = std::sqrt(-2 * std::log(r2) / r2);
    return {x * scale, y * scale};
  }

  // A unit vector (Marsaglia 1972).
  Vec3d direction() {
    const auto [x, y, r2] = in_circle();
    const double scale = 2 * std::sqrt(1 - r2);
    return {x * scale, y * scale, 1 - 2 * r2};
  }

 private:
  static constexpr std::uint64_t kGolden = 0x9e3779b97f4a7c15;

  static std::uint64_t mix(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
  }

  // A point of the unit disc, and its squared radius.
  Vec3d in_circle() {
    while (true) {
      const double x = 2 * uniform() - 1;
      const double y = 2 * uniform() - 1;
      if (const double r2 = x * x + y * y; r2 < 1) return {x, y, r2};
    }
  }

  std::uint64_t state_;
};

}  // namespace nbody::scenes
