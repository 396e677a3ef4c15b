#pragma once

#include <cstdint>
#include <filesystem>

#include "sim/io/toml/section.hpp"
#include "sim/scenes/loader.hpp"

namespace nbody::scenes {

// How many bodies the parts of a scene file's first variant generate, unless asked for another
// count.
std::uint64_t generated_bodies(const io::Section& document);

// Throws InputErrors that start with the line of the mistake.
Scene build_scene(const io::Section& document, const std::filesystem::path& path,
                  const SourceRequest& request, Loader& loader);

}  // namespace nbody::scenes
