#pragma once

#include <filesystem>

#include "sim/scene.hpp"

namespace nbody {

// Whether the file is a JPL Horizons table, which add_object takes.
bool is_horizons_table(const std::filesystem::path& path);

// Puts the object of a Horizons vector table into a solar system, and moves the scene to the
// table's date. Throws InputError, with the scene unchanged, if they cannot be reconciled.
void add_object(Scene& scene, const std::filesystem::path& table);

}  // namespace nbody
