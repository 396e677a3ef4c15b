#pragma once

#include <deque>
#include <string>

#include "app/window/session/status.hpp"

namespace nbody::gui {

inline std::string label_of(Backend backend) {
  return backend == Backend::cpu ? "CPU" : backend == Backend::cuda ? "GPU" : "OpenCL";
}

// The last half minute of playing, for the timing plot.
class TimingLog {
 public:
  static constexpr double kSeconds = 30;

  struct Sample {
    double second;
    StepTimes times;
  };

  // A change of backend, solver or precision.
  struct Switch {
    double second;
    std::string label;
  };

  // Call this once a frame. The window's own phases are per frame; the others are per step.
  void add(const Status& status, double transfer_ms, double draw_ms);

  [[nodiscard]] const std::deque<Sample>& samples() const { return samples_; }
  [[nodiscard]] const std::deque<Switch>& switches() const { return switches_; }
  [[nodiscard]] double now() const { return now_; }

  // Medians of the latest few timings, as the samples are. All are 0 until a step has been timed.
  [[nodiscard]] const StepTimes& recent() const { return recent_; }

 private:
  std::deque<Sample> samples_;
  std::deque<Switch> switches_;
  std::deque<StepTimes> latest_;
  StepTimes recent_;
  std::string label_;
  std::size_t bodies_ = 0;
  std::uint64_t batches_ = 0;
  double now_ = 0;
  Stopwatch since_frame_;
};

}  // namespace nbody::gui
