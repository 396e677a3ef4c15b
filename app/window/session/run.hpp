#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <stop_token>
#include <vector>

#include "app/window/session/picture.hpp"
#include "sim/simulation.hpp"

namespace nbody::gui {

// Bodies that are being shown, and the paths that some of them take. They are either simulated
// or, like a snapshot that is only looked at, still.
class Run {
 public:
  explicit Run(Checkpoint start);
  explicit Run(std::shared_ptr<const Scene> still);

  // Null if the bodies are still.
  Simulation* simulation() { return simulation_ ? &*simulation_ : nullptr; }
  [[nodiscard]] bool adaptive() const;
  [[nodiscard]] const Clock& clock() const;
  [[nodiscard]] const std::shared_ptr<const Cast>& cast() const { return cast_; }
  const Checkpoint& checkpoint();

  // Tracks these bodies as well as the individuals.
  void watch(const std::vector<std::uint64_t>& ids);

  // Takes the steps that fit before `time`, but no more than `most`, and marks a knot. A fixed
  // step is never shortened, so where a run stops has no bearing on its orbits.
  // Returns false if the clock stayed where it was.
  bool stride(double time, std::uint64_t most, const std::stop_token& stop);

  Track take_track();
  std::vector<BodyState> sample() { return states_of(cast_->sample); }
  std::vector<Vec3d> tracked_accelerations();
  // The points are drifted on by the time `lead`, which must be 0 for a target on a device.
  void write_frame(const FrameTarget& target, double lead);

 private:
  const Bodies& bodies() { return simulation_ ? simulation_->bodies() : still_->start.bodies; }
  void recast();
  std::vector<BodyState> states_of(const std::vector<std::uint32_t>& indices);
  Knot knot() { return {clock().time, states_of(tracked_)}; }

  std::optional<Simulation> simulation_;
  std::shared_ptr<const Scene> still_;
  std::shared_ptr<const Cast> cast_;
  std::vector<double> masses_;
  std::vector<std::uint64_t> watched_;
  std::vector<std::uint32_t> tracked_;
  std::deque<Knot> path_;
};

}  // namespace nbody::gui
