#pragma once

#include <stop_token>
#include <thread>

namespace nbody::cli {

// While it lives, Ctrl-C, SIGTERM and a closed terminal request a stop instead of ending the
// process. Another Ctrl-C, a second or more later, does end it.
class Interrupt {
 public:
  Interrupt();
  ~Interrupt();
  Interrupt(const Interrupt&) = delete;
  Interrupt& operator=(const Interrupt&) = delete;

  [[nodiscard]] std::stop_token token() const { return source_.get_token(); }

 private:
  void watch(const std::stop_token& done);

  std::stop_source source_;
  std::jthread watcher_;
};

}  // namespace nbody::cli
