#pragma once

#include <filesystem>
#include <glm/vec2.hpp>
#include <optional>

#include "app/window/session/picture.hpp"

namespace nbody::gui {

struct FilmOptions {
  std::filesystem::path output;  // A .png or an .mp4 file.
  glm::ivec2 size{1920, 1080};
  std::optional<double> until;
  std::optional<std::uint64_t> steps;
  std::optional<double> seconds;
  int frames_per_second = 30;
  double speed = 1;
  double exposure = 1;
  bool light = false;
  bool bare = false;  // Without captions.
  bool zero_copy = true;
};

// Throws InputError if the output's name or the length is unfit.
void check(const FilmOptions& options);

// Draws what the window would, with no display.
void render(Opened opened, const FilmOptions& options);

}  // namespace nbody::gui
