#include "app/window/lab/frame_race.hpp"

#include "app/bench/timing.hpp"
#include "sim/scenes/source.hpp"

namespace nbody::gui::lab {
namespace {

constexpr int kFramesPerRoute = 20;
constexpr int kWarmUpFrames = 5;  // Each of the slots is allocated in its first turn.

std::unique_ptr<Simulation> make_bodies(std::optional<int> device) {
  const Settings settings{.backend = device ? Backend::cuda : Backend::cpu,
                          .dt = 1,
                          .softening = 0.01,
                          .device = device};
  std::stop_source no_forces;  // The bodies are only drawn.
  no_forces.request_stop();
  return std::make_unique<Simulation>(
      load_scene({.name = "plummer", .bodies = FrameRace::kBodies, .settings = settings}).start,
      no_forces.get_token());
}

}  // namespace

FrameRace::FrameRace(std::optional<int> device)
    : device_(device), coming_(std::async(std::launch::async, make_bodies, device)) {}

bool FrameRace::advance() {
  if (!simulation_) {
    if (coming_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return true;
    simulation_ = coming_.get();
  }
  glFinish();  // So that the window's own drawing is not counted.
  const Stopwatch whole;
  const Loan loan = slots_.lend({kBodies, device_, frame_ < kFramesPerRoute});
  const Stopwatch writing;
  simulation_->write_frame({.points = loan.points, .on_device = loan.on_device});
  const double write_ms = writing.ms();
  slots_.take_back(true);
  glFinish();
  if (frame_ % kFramesPerRoute >= kWarmUpFrames) {
    Samples& samples = samples_[slots_.route()];
    samples.write_ms.push_back(write_ms);
    samples.hand_over_ms.push_back(whole.ms() - write_ms);
  }
  return ++frame_ < (device_ ? 2 : 1) * kFramesPerRoute;
}

std::map<Route, FrameCost> FrameRace::costs() const {
  std::map<Route, FrameCost> costs;
  for (const auto& [route, samples] : samples_) {
    costs[route] = {bench::median(samples.write_ms), bench::median(samples.hand_over_ms)};
  }
  return costs;
}

}  // namespace nbody::gui::lab
