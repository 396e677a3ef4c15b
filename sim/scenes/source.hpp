#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "sim/scene.hpp"

namespace nbody {

// A SOURCE as the command line names it, with the options that bear on loading it.
struct SourceRequest {
  std::string name;                     // A built-in scene, or the path of a file.
  std::optional<std::uint64_t> bodies;  // For generated scenes.
  std::optional<std::uint64_t> seed;
  std::optional<std::string> units;
  Settings settings;  // These override the source's own.
};

struct SceneInfo {
  std::string_view name;
  std::string_view description;
  std::uint64_t default_bodies;  // 0 for a scene with a fixed set of bodies.
};

std::span<const SceneInfo> scene_table();

// Throws InputError.
Scene load_scene(const SourceRequest& request);

}  // namespace nbody
