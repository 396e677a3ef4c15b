#pragma once

#include <algorithm>

#include "sim/timings.hpp"

namespace nbody::gui {

// Keeps a recurring job to a share of the time, however much the job costs.
class Ration {
 public:
  Ration(double share, double least_gap_ms) : share_(share), least_gap_ms_(least_gap_ms) {}

  [[nodiscard]] bool due() const { return since_.ms() >= gap_ms_; }
  void set_share(double share) { share_ = share; }
  void make_due() { gap_ms_ = 0; }

  template <class Job>
  void run(Job job) {
    const Stopwatch cost;
    job();
    gap_ms_ = std::max(least_gap_ms_, cost.ms() / share_);
    since_ = {};
  }

 private:
  double share_;
  double least_gap_ms_;
  double gap_ms_ = 0;
  Stopwatch since_;
};

}  // namespace nbody::gui
