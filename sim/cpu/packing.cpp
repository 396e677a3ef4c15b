#include "sim/cpu/packing.hpp"

#include <algorithm>
#include <array>
#include <compare>

namespace nbody::cpu {
namespace {

using Samples = std::array<double, AxisSpread::kSamples>;

double median(Samples& values) {
  auto* const middle = values.begin() + values.size() / 2;
  // A total order, because a state that has gone wrong may hold NaN.
  std::ranges::nth_element(values, middle,
                           [](double a, double b) { return std::strong_order(a, b) < 0; });
  return *middle;
}

}  // namespace

Vec3<AxisSpread> measure_spread(std::span<const Vec3d> position) {
  Vec3<AxisSpread> spread{};
  for (int axis = 0; axis < 3; ++axis) {
    Samples values;
    for (int k = 0; k < AxisSpread::kSamples; ++k) {
      values[k] = position[AxisSpread::sample(k, position.size())][axis];
    }
    spread[axis].median = median(values);
    for (double& value : values) value = std::abs(value - spread[axis].median);
    spread[axis].deviation = median(values);
  }
  return spread;
}

}  // namespace nbody::cpu
