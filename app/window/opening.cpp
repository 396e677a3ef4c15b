#include "app/window/opening.hpp"

#include <algorithm>

#include "sim/io/series.hpp"

namespace nbody::gui {

std::vector<std::filesystem::path> series_of(std::vector<std::filesystem::path> paths) {
  if (paths.size() == 1) {
    return std::filesystem::is_directory(paths.front()) ? find_series(paths.front())
                                                        : std::vector<std::filesystem::path>{};
  }
  // A shell puts snap_10 before snap_9, and lists each part of a snapshot that has several.
  std::vector<std::filesystem::path> ordered = find_series(paths.front());
  std::erase_if(ordered, [&](const std::filesystem::path& member) {
    return std::ranges::count(paths, member.filename(), &std::filesystem::path::filename) == 0;
  });
  return ordered.size() > 1 ? ordered : paths;
}

}  // namespace nbody::gui
