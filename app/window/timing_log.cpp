#include "app/window/timing_log.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace nbody::gui {
namespace {

template <class Part>
double median(const std::deque<StepTimes>& timings, Part part) {
  std::vector<double> values(timings.size());
  std::ranges::transform(timings, values.begin(), part);
  std::ranges::sort(values);
  return values[(values.size() - 1) / 2];
}

}  // namespace

void TimingLog::add(const Status& status, double transfer_ms, double draw_ms) {
  const double seconds = std::exchange(since_frame_, {}).ms() / 1000;
  if (status.playing) now_ += seconds;
  if (!status.plan) return;

  const Plan& plan = *status.plan;
  const std::string label =
      fmt::format("{} {}{}", label_of(plan.solver->backend), plan.solver->label(),
                  plan.precision == Precision::fp64 ? " double" : "");
  if (label != label_ && !samples_.empty()) {
    switches_.push_back({now_, label});
    samples_.push_back({now_});  // Empty, which breaks the lines.
  }
  if (label != label_ || status.needs.count != bodies_) {
    latest_.clear();
    recent_ = {};
  }
  label_ = label;
  bodies_ = status.needs.count;

  constexpr double kSampleGap = 0.1;

  if (status.batches == batches_ || status.times.wall_ms == 0) return;
  if (!latest_.empty() && status.playing && now_ < samples_.back().second + kSampleGap) return;
  batches_ = status.batches;
  StepTimes times = status.times;
  times[Phase::transfer] += transfer_ms;
  times[Phase::draw] = draw_ms;

  constexpr std::size_t kMedianOf = 5;
  latest_.push_back(times);
  if (latest_.size() > kMedianOf) latest_.pop_front();
  for (std::size_t k = 0; k < times.phase_ms.size(); ++k) {
    recent_.phase_ms.at(k) =
        median(latest_, [k](const StepTimes& one) { return one.phase_ms.at(k); });
  }
  recent_.wall_ms = median(latest_, [](const StepTimes& one) { return one.wall_ms; });
  if (!status.playing) now_ += kSampleGap;
  samples_.push_back({now_, recent_});
  while (samples_.size() > 2 && samples_[1].second < now_ - kSeconds) samples_.pop_front();
  while (!switches_.empty() && switches_.front().second < now_ - kSeconds) switches_.pop_front();
}

}  // namespace nbody::gui
