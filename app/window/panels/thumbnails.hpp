#pragma once

#include <imgui.h>

#include <map>
#include <optional>
#include <string>

#include "render/gl.hpp"

namespace nbody::gui {

// The gallery's pictures. scripts/make_thumbnails.py renders them into assets/thumbnails.
class Thumbnails {
 public:
  static constexpr float kAspect = 16.F / 9;

  // Nothing for a scene that has no picture.
  std::optional<ImTextureID> of(const std::string& scene);

 private:
  std::map<std::string, gl::Image> images_;
};

}  // namespace nbody::gui
