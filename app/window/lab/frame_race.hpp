#pragma once

#include <future>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "render/frame_slots.hpp"
#include "sim/simulation.hpp"

namespace nbody::gui::lab {

// The median milliseconds that it takes to get one frame's points to OpenGL.
struct FrameCost {
  double write_ms = 0;      // The simulation's part, with any copy to the host.
  double hand_over_ms = 0;  // OpenGL's part: mapping and unmapping, or an upload.
};

// Sends the same frame along each route, with the window's own kind of slots. It belongs to
// OpenGL's thread, and takes one sample a frame so that the window stays live.
class FrameRace {
 public:
  static constexpr std::size_t kBodies = 1 << 20;

  // With no device, there is only the CPU's route.
  explicit FrameRace(std::optional<int> device);

  // Returns false when it is over. Throws if the bodies cannot be set up.
  bool advance();

  [[nodiscard]] std::map<Route, FrameCost> costs() const;
  [[nodiscard]] const std::string& sharing_problem() const { return slots_.sharing_problem(); }

 private:
  struct Samples {
    std::vector<double> write_ms;
    std::vector<double> hand_over_ms;
  };

  std::optional<int> device_;
  std::future<std::unique_ptr<Simulation>> coming_;
  std::unique_ptr<Simulation> simulation_;
  FrameSlots slots_;
  int frame_ = 0;
  std::map<Route, Samples> samples_;
};

}  // namespace nbody::gui::lab
