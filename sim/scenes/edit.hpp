#pragma once

#include <string_view>

#include "sim/bodies.hpp"

namespace nbody::scenes {

// Equal groups become one. Throws InputError if there would be too many groups or bodies.
void append_bodies(Bodies& bodies, Bodies more);

// Removes the bodies that have the name, or whose group has it. Returns whether there were any.
bool remove_named(Bodies& bodies, std::string_view name);

}  // namespace nbody::scenes
