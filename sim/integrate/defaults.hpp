#pragma once

#include "sim/bodies.hpp"

namespace nbody {

// Up to this many bodies are treated as individuals: exact forces, double precision, no softening.
inline constexpr std::size_t kFewBodies = 256;

// A Plummer softening length that suits the bodies; 0 for few bodies.
double suggest_softening(const Bodies& bodies, double G);

// A fixed step that resolves the bodies' orbits.
double suggest_step(const Bodies& bodies, double G, double softening);

}  // namespace nbody
