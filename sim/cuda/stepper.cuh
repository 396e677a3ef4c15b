#pragma once

#include <cstdint>

#include "sim/cuda/event_timer.cuh"
#include "sim/cuda/state.cuh"
#include "sim/engine.hpp"

namespace nbody::cuda {

// What the host reads back after a batch of steps. The state itself stays on the device.
struct StepStatus {
  unsigned long long first_lost;  // NOLINT(google-runtime-int): step << 32 | body, for atomicMin.
  unsigned steps_replayed;        // Plus one, since the status is reset to all ones.
};

// Runs fixed steps in batches, and replays small ones as a CUDA graph to save their launches.
class Stepper {
 public:
  Stepper(const StateView& state, Solver& solver, cudaStream_t stream)
      : state_(state), solver_(solver), stream_(stream), timer_(stream) {}

  // The state's accelerations must be current. They are stale afterwards if `undone()`.
  Stepped step(const Scheme& scheme, double dt, std::uint64_t count, const std::stop_token& stop);

  [[nodiscard]] bool undone() const { return undone_; }
  [[nodiscard]] const StepTimes& times() const { return times_; }

 private:
  struct Work {
    Scheme scheme;
    double dt;
    ForceJob job;
  };

  Stepped run_batch(const Work& work, unsigned count);
  bool queue_step(const Work& work, unsigned step, bool closes_previous);
  cudaGraphExec_t graph_for(const Work& work);
  void save_state();
  void restore_state();

  StateView state_;
  Solver& solver_;
  cudaStream_t stream_;
  EventTimer timer_;
  StepTimes times_;
  DeviceArray<StepStatus> status_{1};
  DeviceArray<Vec3d> saved_;
  bool undone_ = false;

  GraphExec graph_;
  const Stage* graph_stages_ = nullptr;
  double graph_dt_ = 0;
};

}  // namespace nbody::cuda
