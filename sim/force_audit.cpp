#include "sim/force_audit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <utility>

#include "sim/analysis/force_error.hpp"
#include "sim/cpu/packing.hpp"
#include "sim/cpu/parallel.hpp"
#include "sim/cpu/sort.hpp"
#include "sim/error.hpp"
#include "sim/physics/morton.hpp"
#include "sim/solver_choice.hpp"

namespace nbody {
namespace {

constexpr std::size_t kSuspectPairs = 16;
constexpr double kMostNarrowing = 1e4;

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
std::vector<std::uint32_t> find_suspects(std::span<const Vec3d> position, const Plan& plan) {
  Scaling scaling{.softening = plan.softening};
  scaling.fit(cpu::measure_spread(position));
  // Nearer than this, rounding moves a body by too small a share of the softening to matter.
  const double safe = plan.softening * plan.error_bound() / std::numeric_limits<float>::epsilon();
  std::vector<cpu::KeyedIndex> curve;
  for (std::size_t i = 0; i < position.size(); ++i) {
    const Vec3d offset = position[i] - scaling.origin;
    if (dot(offset, offset) >= safe * safe) curve.push_back({.lo = i});
  }
  if (curve.empty()) return {};
  cpu::for_each_index(plan.threads, curve.size(), [&](std::size_t k) {
    curve[k].hi = floating_key(position[curve[k].lo] - scaling.origin);
  });
  cpu::parallel_sort(plan.threads, curve);
  const auto body = [&](std::size_t k) { return static_cast<std::uint32_t>(curve[k].lo); };

  std::vector<std::pair<double, std::uint32_t>> harm;
  for (std::size_t k = 1; k < curve.size(); ++k) {
    const Vec3d& here = position[body(k)];
    const double gap = norm(here - position[body(k - 1)]);
    if (gap > 0) harm.emplace_back(norm(here - scaling.origin) / gap, k);
  }
  const std::size_t count = std::min(kSuspectPairs, harm.size());
  std::ranges::partial_sort(harm, harm.begin() + static_cast<std::ptrdiff_t>(count),
                            std::greater{});

  std::vector<std::uint32_t> suspects{body(curve.size() - 1)};
  for (const auto& [ratio, k] : std::span(harm).first(count)) {
    suspects.insert(suspects.end(), {body(k - 1), body(k)});
  }
  return suspects;
}

}  // namespace

bool needs_audit(const Plan& plan) {
  return plan.precision == Precision::fp32 || !plan.solver->exact();
}

std::optional<std::string> why_not_finite(const Bodies& bodies, std::span<const Vec3d> acceleration,
                                          bool certain) {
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
  if (!certain) return std::nullopt;
  return fmt::format("the force on {} overflows: use other units, or a larger --softening",
                     bodies.label(i));
}

void check_kernel(Engine& engine, std::size_t bodies, const Plan& plan) {
  const ForceError error = measure_force_error(engine.sample_forces(spread_sample(bodies, 512)));
  if (error.within(plan.error_bound()) &&
      std::ranges::all_of(engine.accelerations(), is_finite<double>))
    return;
  throw RunError(
      fmt::format("{} gives wrong forces: their error is {:.1e} at the median and {:.1e} at worst, "
                  "against a bound of {:.0e}",
                  plan.kernel->path.string(), error.median, error.max, plan.error_bound()));
}

bool ForceAudit::passes(Engine& engine, std::span<const Vec3d> position, const Plan& plan,
                        const Settings& asked) {
  if (!needs_audit(plan)) return true;
  const auto error_of = [&](const std::vector<std::uint32_t>& sample) {
    return measure_force_error(engine.sample_forces(sample));
  };
  // The margin is for what the sample misses, and for the steps until the next audit.
  const bool exact = plan.solver->exact();
  const double bound = plan.error_bound() * (exact && asked.precision ? 1 : 0.7);
  const ForceError even = error_of(spread_sample(position.size(), exact ? 128 : 1024));
  double share = even.max_share;
  if (plan.precision == Precision::fp32) {
    share = std::max(share, error_of(find_suspects(position, plan)).max_share);
  }
  excess_ = std::max(even.p99, share / 10) / bound;
  return excess_ < 1;
}

ForceAudit::Remedy ForceAudit::remedy(const Plan& plan, const Settings& asked) {
  // Anything but a measured, finite excess means that some force was not finite.
  const double excess = std::exchange(excess_, 0);
  if (!plan.solver->exact() && !asked.narrowing && excess >= 1 && std::isfinite(excess)) {
    if (excess < marked_excess_ / 2) {
      marked_excess_ = excess;
      marked_narrowing_ = plan.narrowing;
    }
    const double narrowing = plan.narrowing * std::clamp(1.2 * excess, 1.4, 10.0);
    // An error that narrowing does not shrink comes from rounding.
    const bool stuck = plan.precision == Precision::fp32 && plan.narrowing >= 8 * marked_narrowing_;
    if (!stuck && narrowing < kMostNarrowing) {
      return {Settings{.narrowing = narrowing}};
    }
  }

  *this = {};
  const std::string fault =
      fmt::format("cannot keep the force error of these bodies under {:g}", plan.error_bound());
  if (plan.solver->mixed) {
    if (asked.solver) return {{}, "mixed precision " + fault + ": use --solver auto"};
    return {Settings{.solver = std::string(fastest_exact_solver(plan.solver->backend).name)},
            "tensor cores are left idle, because mixed precision " + fault};
  }
  if (plan.precision == Precision::fp32) {
    if (asked.precision)
      return {{}, "single precision " + fault + ": use --precision double or auto"};
    return {Settings{.precision = Precision::fp64, .narrowing = 1},
            "the sums are in double precision, because single " + fault};
  }
  if (asked.solver) return {{}, "the multipole solver " + fault + ": use --solver auto"};
  return {Settings{.solver = std::string(fastest_exact_solver(plan.solver->backend).name)},
          "every pair is summed, because the multipole solver " + fault};
}

}  // namespace nbody
