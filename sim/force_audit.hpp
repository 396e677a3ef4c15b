#pragma once

#include <optional>
#include <span>
#include <string>

#include "sim/engine.hpp"

namespace nbody {

// Why some force is not finite, with a remedy; nothing if all are.
std::optional<std::string> why_not_finite(const Bodies& bodies,
                                          std::span<const Vec3d> acceleration);

// Whether the engine's single-precision forces keep `bound`. They are compared with exact sums, on
// an even sample and on the bodies that rounding to one origin harms most.
bool single_precision_holds(Engine& engine, std::span<const Vec3d> position,
                            std::span<const Vec3d> acceleration, double bound);

}  // namespace nbody
