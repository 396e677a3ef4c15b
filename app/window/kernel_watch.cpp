#include "app/window/kernel_watch.hpp"

#include "sim/error.hpp"

namespace nbody::gui {

bool KernelWatch::poll() {
  constexpr double kLookEveryMs = 250;
  if (!file_) return false;
  if (std::exchange(fresh_, false)) return true;
  if (since_look_.ms() < kLookEveryMs) return false;
  since_look_ = {};
  try {
    const KernelFile now = KernelFile::read(file_->path);
    return std::exchange(file_, now) != now;
  } catch (const InputError&) {
    return false;  // While an editor saves, the file is missing or empty for a moment.
  }
}

}  // namespace nbody::gui
