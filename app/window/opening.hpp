#pragma once

#include <filesystem>
#include <vector>

#include "app/window/session/picture.hpp"

namespace nbody::gui {

// The snapshots that some paths name, in the order of their numbers: several files, or a folder.
// Empty for one file, which is simulated rather than played.
std::vector<std::filesystem::path> series_of(std::vector<std::filesystem::path> paths);

}  // namespace nbody::gui
