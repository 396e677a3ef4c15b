#pragma once

#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "app/bench/benchmark.hpp"

namespace nbody::gui::lab {

// Benchmarks that run one after another on a thread of their own, until this is destroyed.
class Experiment {
 public:
  struct News {
    std::vector<bench::Report> reports;  // Each holds a request's results so far.
    std::optional<bench::Rung> measuring;
    std::string error;
    bool finished = false;
  };

  // Frames take time from what is being measured. So it rests before the first rung, and with
  // `rest_between` before each, for as long as the window needs to grow a bar.
  static constexpr int kRestMs = 700;
  Experiment(std::vector<bench::Request> requests, bool rest_between);

  // Returns at once. The news say when it has stopped.
  void stop() { thread_.request_stop(); }

  // The reports are those since the last call.
  News take_news();

 private:
  void run(const std::stop_token& stop);

  std::vector<bench::Request> requests_;
  bool rest_between_;
  std::mutex mutex_;
  News news_;
  std::jthread thread_{[this](const std::stop_token& stop) { run(stop); }};
};

}  // namespace nbody::gui::lab
