#pragma once

#include <optional>

#include "sim/cuda/runtime.cuh"
#include "sim/solver.hpp"
#include "sim/trace.hpp"

namespace nbody::cuda {

// Times phases on the device's own clock, with an event in the stream at the start of each.
class EventTimer final : public PhaseTimer {
 public:
  explicit EventTimer(cudaStream_t stream) : stream_(stream) {}

  void begin(Phase phase) override {
    if (events_.size() == phases_.size()) events_.push_back(make_event());
    check(cudaEventRecord(events_[phases_.size()].get(), stream_));
    phases_.push_back(phase);
    trace_.emplace(kPhaseNames.at(static_cast<std::size_t>(phase)));
  }

  void restart() { phases_.clear(); }
  void stop() {
    begin(Phase::integrate);
    trace_.reset();
  }

  // The times between `restart` and `stop`, once the stream has been waited for.
  [[nodiscard]] StepTimes times() const {
    StepTimes times;
    for (std::size_t k = 1; k < phases_.size(); ++k) {
      times[phases_[k - 1]] += elapsed_ms(events_[k - 1], events_[k]);
    }
    return times;
  }

 private:
  cudaStream_t stream_;
  std::vector<Event> events_;
  std::vector<Phase> phases_;
  std::optional<Trace> trace_;
};

}  // namespace nbody::cuda
