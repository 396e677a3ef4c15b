#pragma once

#include <optional>
#include <utility>

#include "sim/settings.hpp"
#include "sim/timings.hpp"

namespace nbody::gui {

// Follows the file that --kernel names.
class KernelWatch {
 public:
  KernelWatch() = default;
  explicit KernelWatch(std::optional<KernelFile> file) : file_(std::move(file)) {}

  [[nodiscard]] const std::optional<KernelFile>& file() const { return file_; }

  // True the first time, and then once for each new text.
  bool poll();

 private:
  std::optional<KernelFile> file_;
  bool fresh_ = true;
  Stopwatch since_look_;
};

}  // namespace nbody::gui
