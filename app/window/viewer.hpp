#pragma once

#include <filesystem>
#include <functional>
#include <glm/vec2.hpp>
#include <optional>

#include "app/window/session/picture.hpp"

namespace nbody::gui {

struct ViewerOptions {
  std::function<Opened()> load;  // Called on the simulation's thread.
  Settings settings;
  std::optional<glm::ivec2> size;
  double speed = 1;
  bool fullscreen = false;
  bool light = false;
  bool zero_copy = true;
  std::filesystem::path report;  // If not empty, a file that is kept up to date for scripts.
};

// Runs the window until it is closed.
void run_viewer(const ViewerOptions& options);

}  // namespace nbody::gui
