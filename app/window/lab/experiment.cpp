#include "app/window/lab/experiment.hpp"

#include <condition_variable>
#include <utility>

namespace nbody::gui::lab {

Experiment::Experiment(std::vector<bench::Request> requests, bool rest_between)
    : requests_(std::move(requests)), rest_between_(rest_between) {}

Experiment::News Experiment::take_news() {
  const std::scoped_lock lock(mutex_);
  return {std::exchange(news_.reports, {}), news_.measuring, news_.error, news_.finished};
}

void Experiment::run(const std::stop_token& stop) {
  const auto post = [&](const bench::Report& report, const std::optional<bench::Rung>& next) {
    std::unique_lock lock(mutex_);
    const bool rests = next && (rest_between_ || !news_.measuring);
    news_.reports.push_back(report);
    news_.measuring = next;
    if (!rests) return;
    std::condition_variable_any().wait_for(lock, stop, std::chrono::milliseconds(kRestMs),
                                           [] { return false; });
  };
  std::string error;
  try {
    for (const bench::Request& request : requests_) {
      post(bench::run_benchmark(request, post, stop), std::nullopt);
    }
  } catch (const std::exception& failure) {
    error = failure.what();
  }
  const std::scoped_lock lock(mutex_);
  news_.error = std::move(error);
  news_.finished = true;
}

}  // namespace nbody::gui::lab
