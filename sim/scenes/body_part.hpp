#pragma once

#include "sim/analysis/orbit.hpp"
#include "sim/io/toml/section.hpp"
#include "sim/scenes/generators.hpp"

namespace nbody::scenes {

// The body that a [[part]] describes by its position or its orbit, or a swarm of `recipe.bodies`
// on like orbits. They are relative to `primary`, the state of what they orbit in `scene`.
Bodies make_body_part(const io::Section& part, const Recipe& recipe, const Scene& scene,
                      OrbitState& primary);

}  // namespace nbody::scenes
