#pragma once

#include <memory>
#include <stop_token>
#include <string>
#include <vector>

#include "sim/analysis/force_error.hpp"
#include "sim/checkpoint.hpp"
#include "sim/engine.hpp"
#include "sim/integrate/integrator.hpp"
#include "sim/plan.hpp"

namespace nbody {

// A running system: the library's front door. One thread uses it at a time.
//
// The bits of the state depend on the start and the plan alone: not on how the steps are split
// among calls, on the thread count, or on which figures are asked for in between.
class Simulation {
 public:
  // Sums the first forces and checks them, unless `stop` puts that off until the first step.
  // Throws InputError or HardwareError.
  explicit Simulation(Checkpoint start, const std::stop_token& stop = {});

  // Goes on from the same state with other settings. The step and the softening stay as they are
  // unless `settings` gives them. If this throws, the simulation is unchanged.
  void configure(const Settings& settings, const std::stop_token& stop = {});

  // Returns the steps taken, which are fewer than asked if `stop` is requested. Throws RunError,
  // naming the step and the body, if the state stops being finite or two points collide.
  // Bodies with radii that touch become one, with a note.
  std::uint64_t advance(const Limit& limit, const std::stop_token& stop = {});

  [[nodiscard]] const Plan& plan() const { return plan_; }
  [[nodiscard]] const Settings& settings() const { return state_.settings; }
  [[nodiscard]] const Clock& clock() const { return state_.clock; }
  [[nodiscard]] std::size_t size() const { return state_.bodies.size(); }

  // The mean over the steps of the latest `advance`.
  [[nodiscard]] const StepTimes& times() const { return times_; }

  // These copy the state from the device if it has moved on.
  const Bodies& bodies();
  const Checkpoint& checkpoint();

  // These copy only some bodies, as points. Those of a sample are spread evenly, and are made
  // heavier to stand for the rest.
  Bodies gather(std::span<const std::uint32_t> indices);
  Bodies sample(std::size_t most);

  // These cost a force sum each.
  Forces forces();
  Totals totals();
  std::optional<Totals> totals(const std::stop_token& stop);

  // The error of the current forces against an exact sum, which costs `samples` times N pairs.
  ForceError force_error(std::size_t samples = 4096);

  // Returns when the points are written.
  void write_frame(const FrameTarget& target) { engine_->write_frame(target); }

  // The top of the multipole solver's latest tree; empty for the other solvers.
  std::vector<TreeCell> tree_cells(std::size_t most) { return engine_->tree_cells(most); }

  // Sentences for the user on what "auto" chose and why, since the last call.
  std::vector<std::string> take_notes();

  Engine& engine() { return *engine_; }

 private:
  void start_engine();
  void merge_bodies(BodyPair pair);
  bool check_forces(const std::stop_token& stop);

  Checkpoint state_;
  bool state_is_current_ = true;
  bool check_due_ = true;  // Whether the forces are to be checked before the next step.
  bool started_ = false;   // Whether a step has been taken with these settings.
  double dissipated_ = 0;  // See Totals.
  Plan plan_;
  std::unique_ptr<Engine> engine_;
  std::unique_ptr<Integrator> integrator_;
  StepTimes times_;
  std::vector<std::string> notes_;
};

}  // namespace nbody
