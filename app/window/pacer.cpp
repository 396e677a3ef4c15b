#include "app/window/pacer.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace nbody::gui {

void Pacer::begin_frame() {
  since_frame_ = {};
  ++frames_;
  if (counting_.ms() < 1000) return;
  frames_per_second_ = 1000 * std::exchange(frames_, 0) / std::exchange(counting_, {}).ms();
}

void Pacer::end_frame() {
  cost_ms_ = std::lerp(cost_ms_, since_frame_.ms(), 0.2);
  least_cost_ms_ = std::min(1.03 * least_cost_ms_, since_frame_.ms());
}

double Pacer::seconds_to_wait(bool moving, double cpu_step_ms) const {
  constexpr double kAttentionMs = 250;  // How long input keeps the window at its liveliest.
  constexpr double kRestingMs = 250;    // Tooltips appear and messages fade at this pace.
  constexpr double kSoftwareShare = 0.45;
  constexpr double kSlowestMs = 100;

  // A little under the screen's period, so that where the swap waits for the screen, it decides.
  double period_ms = 0.985 * refresh_ms_;
  if (since_input_.ms() > kAttentionMs) {
    if (!moving) {
      period_ms = kRestingMs;
    } else if (software_ && cpu_step_ms > 0) {
      const double thrifty_ms = std::max(least_cost_ms_ / kSoftwareShare, 0.8 * cpu_step_ms);
      period_ms = std::clamp(thrifty_ms, period_ms, kSlowestMs);
    }
  }
  return (period_ms - since_frame_.ms()) / 1000;
}

}  // namespace nbody::gui
