#pragma once

#include <limits>
#include <optional>
#include <span>
#include <string>

#include "sim/engine.hpp"
#include "sim/error.hpp"
#include "sim/plan.hpp"

namespace nbody {

// No rule on the data alone can promise an error, so a run measures it: at its start and whenever
// the step count is a multiple of this. The clock plays no part, so every run changes alike.
inline constexpr std::uint64_t kStepsPerAudit = 512;

// A start whose forces are not right, and cannot be made so. The cause is usually the input or the
// settings, but to a benchmark it is a wrong result: failing hardware looks the same.
struct WrongForces : InputError {
  using InputError::InputError;
};

// Exact double-precision sums need none.
bool needs_audit(const Plan& plan);

// Why some force is not finite, with a remedy; nothing if all are. Until `certain`, only coincident
// bodies count, since an audit may yet mend the other causes.
std::optional<std::string> why_not_finite(const Bodies& bodies, std::span<const Vec3d> acceleration,
                                          bool certain);

// Throws RunError unless the forces of the plan's own kernel are verified.
void check_kernel(Engine& engine, std::size_t bodies, const Plan& plan);

// Compares an engine's forces with exact sums, and finds choices under which they keep the bound.
class ForceAudit {
 public:
  // Looks at an even sample, and at the bodies that rounding to single precision harms most.
  bool passes(Engine& engine, std::span<const Vec3d> position, const Plan& plan,
              const Settings& asked);

  struct Remedy {
    std::optional<Settings> choices;  // Empty if what was asked for leaves none.
    std::string reason;               // Empty if the user need not hear of it.
  };

  // After a failure: narrower angles while that helps, then double precision, then all pairs.
  Remedy remedy(const Plan& plan, const Settings& asked);

 private:
  double excess_ = 0;  // The latest error, as a multiple of what is allowed.
  // The state of things when narrowing last halved the error.
  double marked_excess_ = std::numeric_limits<double>::infinity();
  double marked_narrowing_ = 0;
};

}  // namespace nbody
