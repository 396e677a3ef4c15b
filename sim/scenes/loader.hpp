#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "sim/io/formats.hpp"
#include "sim/scenes/source.hpp"

namespace nbody::scenes {

// Loads one source and all that it includes, within limits.
class Loader {
 public:
  static constexpr std::size_t kDeepestNesting = 8;
  static constexpr std::size_t kMostSources = 1000;

  // Each takes the source's name from the request, and leaves the request's settings to the caller.
  Scene built_in(const SourceRequest& request);
  Scene file(const SourceRequest& request);

  // A scene file's text. Its parts' files are looked for beside `path`.
  Scene scene_file(std::string_view text, const std::filesystem::path& path,
                   const SourceRequest& request);

 private:
  void count_source();

  std::vector<std::filesystem::path>
      open_;  // The scene files that are being read, outermost first.
  std::size_t sources_ = 0;
};

// The text of a built-in scene file or lesson.
std::optional<std::string_view> find_asset(std::string_view name);

}  // namespace nbody::scenes
