#include "sim/force_audit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <utility>

#include "sim/analysis/force_error.hpp"
#include "sim/cpu/packing.hpp"
#include "sim/physics/morton.hpp"

namespace nbody {
namespace {

constexpr std::size_t kEvenSample = 128;
constexpr std::size_t kSuspects = 32;

// Orders points as floating point spaces them: by their distance's exponent, then along a curve.
std::uint64_t floating_key(const Vec3d& offset) {
  constexpr int kBits = 17;
  // Round coordinates, which people like for tight pairs, must not fall on the cells' edges.
  constexpr double kShift = 1.381966;
  int exponent = 0;
  std::frexp(0.7 * norm(offset), &exponent);
  const Vec3d unit = offset * std::ldexp(0.7, -exponent) + Vec3d{kShift, kShift, kShift};
  const auto cell = vec_cast<std::uint32_t>(unit * (1 << (kBits - 2)));
  return static_cast<std::uint64_t>(exponent + 2048) << 3 * kBits | morton_key(cell);
}

// The farthest body, and those whose neighbour is nearest for their distance from the origin.
std::vector<std::uint32_t> find_suspects(std::span<const Vec3d> position) {
  Scaling scaling;
  scaling.fit(cpu::measure_spread(position));
  std::vector<std::pair<std::uint64_t, std::uint32_t>> curve(position.size());
  for (std::uint32_t i = 0; i < position.size(); ++i) {
    curve[i] = {floating_key(position[i] - scaling.origin), i};
  }
  std::ranges::sort(curve);

  std::vector<std::pair<double, std::uint32_t>> harm;
  for (std::size_t k = 1; k < curve.size(); ++k) {
    const Vec3d& here = position[curve[k].second];
    const double gap = norm(here - position[curve[k - 1].second]);
    if (gap > 0) harm.emplace_back(norm(here - scaling.origin) / gap, k);
  }
  const std::size_t count = std::min(kSuspects / 2, harm.size());
  std::ranges::partial_sort(harm, harm.begin() + static_cast<std::ptrdiff_t>(count),
                            std::greater{});

  std::vector<std::uint32_t> suspects{curve.back().second};
  for (const auto& [ratio, k] : std::span(harm).first(count)) {
    suspects.insert(suspects.end(), {curve[k - 1].second, curve[k].second});
  }
  return suspects;
}

}  // namespace

std::optional<std::string> why_not_finite(const Bodies& bodies,
                                          std::span<const Vec3d> acceleration) {
  const auto bad = std::ranges::find_if_not(acceleration, is_finite<double>);
  if (bad == acceleration.end()) return std::nullopt;
  const auto i = static_cast<std::size_t>(bad - acceleration.begin());
  for (std::size_t j = 0; j < bodies.size(); ++j) {
    if (j != i && bodies.position[j] == bodies.position[i]) {
      return fmt::format(
          "{} and {} are at the same point, where unsoftened gravity is infinite: move one of "
          "them, or give a --softening above 0",
          bodies.label(i), bodies.label(j));
    }
  }
  return fmt::format("the force on {} overflows: use other units, or a larger --softening",
                     bodies.label(i));
}

bool single_precision_holds(Engine& engine, std::span<const Vec3d> position,
                            std::span<const Vec3d> acceleration, double bound) {
  if (!std::ranges::all_of(acceleration, is_finite<double>)) return false;
  const auto error_of = [&](const std::vector<std::uint32_t>& sample) {
    return measure_force_error(acceleration, sample, engine.exact_forces(sample));
  };
  return error_of(spread_sample(position.size(), kEvenSample)).within(bound) &&
         error_of(find_suspects(position)).max_share < 10 * bound;
}

}  // namespace nbody
