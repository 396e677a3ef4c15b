#include "app/window/timing_log.hpp"

#include <fmt/format.h>

#include <cmath>
#include <utility>

namespace nbody::gui {

void TimingLog::add(const Status& status, double transfer_ms, double draw_ms) {
  const double seconds = std::exchange(since_frame_, {}).ms() / 1000;
  if (status.playing) now_ += seconds;
  if (!status.plan) return;

  const Plan& plan = *status.plan;
  const std::string label =
      fmt::format("{} {} {}", plan.solver->backend == Backend::cpu ? "CPU" : "GPU",
                  plan.solver->name, to_string(plan.precision));
  if (label != label_ && !samples_.empty()) switches_.push_back({now_, label});
  if (label != label_ || status.needs.count != bodies_) recent_ = {};
  label_ = label;
  bodies_ = status.needs.count;

  constexpr double kSampleGap = 0.1;
  const bool fresh = recent_.wall_ms == 0;
  if (status.batches == batches_ || status.times.wall_ms == 0) return;
  if (!fresh && status.playing && now_ < samples_.back().second + kSampleGap) return;
  batches_ = status.batches;
  StepTimes times = status.times;
  times[Phase::transfer] += transfer_ms;
  times[Phase::draw] = draw_ms;

  const double weight = fresh ? 1 : 0.3;
  for (std::size_t k = 0; k < times.phase_ms.size(); ++k) {
    recent_.phase_ms.at(k) = std::lerp(recent_.phase_ms.at(k), times.phase_ms.at(k), weight);
  }
  recent_.wall_ms = std::lerp(recent_.wall_ms, times.wall_ms, weight);
  if (!status.playing) now_ += kSampleGap;
  samples_.push_back({now_, times});
  while (samples_.size() > 2 && samples_[1].second < now_ - kSeconds) samples_.pop_front();
  while (!switches_.empty() && switches_.front().second < now_ - kSeconds) switches_.pop_front();
}

}  // namespace nbody::gui
