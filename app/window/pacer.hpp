#pragma once

#include "sim/timings.hpp"

namespace nbody::gui {

// Decides when the next frame is due. A window in which nothing moves all but sleeps, and one
// that the CPU draws leaves most of the CPU to a simulation that needs it.
class Pacer {
 public:
  Pacer(double refresh_rate, bool software)
      : refresh_ms_(1000 / refresh_rate), software_(software) {}

  void notice_input() { since_input_ = {}; }
  void begin_frame();
  void end_frame();

  // Not positive if the frame is due. `cpu_step_ms` is 0 unless a simulation is short of CPU time.
  [[nodiscard]] double seconds_to_wait(bool moving, double cpu_step_ms) const;

  [[nodiscard]] double cost_ms() const { return cost_ms_; }
  [[nodiscard]] double frames_per_second() const { return frames_per_second_; }

 private:
  double refresh_ms_;
  bool software_;
  double cost_ms_ = 0;
  double least_cost_ms_ = 1e3;  // Of recent frames: the cost without waiting for a core.
  Stopwatch since_frame_;
  Stopwatch since_input_;
  Stopwatch counting_;
  int frames_ = 0;
  double frames_per_second_ = 0;
};

}  // namespace nbody::gui
