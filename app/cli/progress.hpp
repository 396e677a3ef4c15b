#pragma once

#include <memory>
#include <string>

#include "sim/timings.hpp"

namespace indicators {
class ProgressBar;
}

namespace nbody::cli {

// Progress on standard error: a bar on a terminal, and elsewhere, as in a batch job's log, a line
// a minute.
class Progress {
 public:
  Progress();
  ~Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  // `share` runs from 0 to 1.
  void show(double share, const std::string& status);

  // Makes room for a message. The next `show` draws the bar again.
  void clear();

 private:
  std::unique_ptr<indicators::ProgressBar> bar_;
  Stopwatch since_shown_;
  bool visible_ = false;
};

}  // namespace nbody::cli
