#pragma once

#include "sim/bodies.hpp"

namespace nbody::test {

// A body's gravity by a textbook sum in extended precision. It shares no code with the library.
struct TrueForce {
  Vec3d acceleration;
  double potential;
  double size;  // The sum of the sizes of the pair accelerations.
};

TrueForce true_force(const Bodies& bodies, std::size_t index, double G, double softening);

double true_energy(const Bodies& bodies, double G, double softening);

}  // namespace nbody::test
