#include "sim/integrate/survey.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace nbody {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();

// A step as a share of the time in which forces change: (7! 1e-9)^(1/7), at which the last term of
// the acceleration's series is 1e-9 of the first, and the step's error is below rounding.
constexpr double kStepShare = 0.175;

// A gap that counts as closed, as a share of the two radii.
constexpr double kTouch = 1e-10;

// One body as another sees it.
struct Relative {
  Vec3d x, v, a;
};

// 1 / tau^2, with the timescale tau^2 = 2 a^2 / (jerk^2 + a snap) of Pham, Rein and Spiegel (2024).
// They take each body's total acceleration, which stalls where that passes through zero. One pair's
// pull never does, and has derivatives in closed form, so no step has to be tried and rejected.
double squared_rate(const Relative& pair, double inverse_r) {
  const double inverse_r2 = inverse_r * inverse_r;
  const double receding = dot(pair.x, pair.v) * inverse_r2;
  const double turning = (dot(pair.v, pair.v) + dot(pair.x, pair.a)) * inverse_r2;
  const Vec3d jerk = pair.v - 3 * receding * pair.x;
  const Vec3d snap =
      pair.a - 6 * receding * pair.v + (15 * receding * receding - 3 * turning) * pair.x;
  return 0.5 * (dot(jerk, jerk) * inverse_r2 + norm(snap) * inverse_r);
}

// The soonest that the gap can close, even if the acceleration were to double and aim straight at
// it. Steps of this length home in on a contact, and cannot jump over one.
double time_to_close(const Relative& pair, double gap, double own_pull) {
  const double opening = dot(pair.x, pair.v) / norm(pair.x);
  const double pull = std::max(norm(pair.a), own_pull);
  return 2 * gap / (std::sqrt(opening * opening + 4 * pull * gap) - opening);
}

}  // namespace

void Survey::take(const Motion& motion, const Gravity& gravity, std::span<const double> radius) {
  constexpr int kLatest = radau::kNodeCount - 1;
  const auto& gm = gravity.gm;
  pull.assign(gm.size(), 0);
  tide.assign(gm.size(), 0);
  step = closest_distance = kInfinity;
  touching.reset();

  double fastest = 0;
  for (std::size_t i = 0; i < gm.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      if (gm[i] + gm[j] == 0) continue;
      const Relative pair{motion.position[j] - motion.position[i],
                          motion.velocity[j] - motion.velocity[i],
                          motion.acceleration[j][kLatest] - motion.acceleration[i][kLatest]};
      const double r = std::sqrt(dot(pair.x, pair.x) + gravity.softening * gravity.softening);
      const double inverse_r = 1 / r;
      const double inverse_r2 = inverse_r * inverse_r;
      fastest = std::max(fastest, squared_rate(pair, inverse_r));
      pull[i] += gm[j] * inverse_r2;
      pull[j] += gm[i] * inverse_r2;
      tide[i] += gm[j] * inverse_r2 * inverse_r;
      tide[j] += gm[i] * inverse_r2 * inverse_r;
      if (r < closest_distance) {
        closest_distance = r;
        closest = {j, i};
      }

      const double reach = radius.empty() ? 0 : radius[i] + radius[j];
      if (reach == 0) continue;
      const double gap = norm(pair.x) - reach;
      if (gap <= kTouch * reach) touching = {j, i};
      step = std::min(step, time_to_close(pair, gap, (gm[i] + gm[j]) * inverse_r2));
    }
  }
  // The tides set how fast the step's iteration settles, even where forces balance and stand still.
  step = std::min(step, kStepShare / std::sqrt(std::max(fastest, std::ranges::max(tide))));
}

}  // namespace nbody
