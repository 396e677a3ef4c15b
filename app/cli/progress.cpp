#include "app/cli/progress.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <indicators/progress_bar.hpp>
#include <iostream>

namespace nbody::cli {

Progress::Progress() {
  namespace option = indicators::option;
  if (isatty(STDERR_FILENO) == 0) return;
  bar_ = std::make_unique<indicators::ProgressBar>(option::BarWidth{16}, option::MaxProgress{1000},
                                                   option::ShowPercentage{true},
                                                   option::Stream{std::cerr});
}

Progress::~Progress() { clear(); }

void Progress::show(double share, const std::string& status) {
  share = std::clamp(share, 0.0, 0.999);  // A full bar would end its line.
  if (bar_) {
    constexpr std::size_t kRoom = 54;  // A line that wraps cannot be drawn over.
    bar_->set_option(indicators::option::PostfixText{status.substr(0, kRoom) + "\033[K"});
    bar_->set_progress(static_cast<std::size_t>(1000 * share));
    visible_ = true;
  } else if (since_shown_.ms() >= 60'000) {
    std::fprintf(stderr, "nbody: %.0f%% %s\n", 100 * share, status.c_str());
    since_shown_ = {};
  }
}

void Progress::clear() {
  if (visible_) std::cerr << "\r\033[K" << std::flush;
  visible_ = false;
}

}  // namespace nbody::cli
