#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "sim/engine.hpp"
#include "sim/scene.hpp"

namespace nbody {

// Throws InputError if the extension names no format or the path cannot be written.
void check_writable(const std::filesystem::path& path);

// Replaces the file atomically, in the format that its extension names. Returns a sentence for
// each thing that the format cannot hold.
std::vector<std::string> write_scene(const Scene& scene, const std::filesystem::path& path);

// A CSV table of the bodies with the further columns ax, ay, az and potential.
void write_forces(const Bodies& bodies, const Forces& forces, const std::filesystem::path& path);

}  // namespace nbody
