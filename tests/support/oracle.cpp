#include "tests/support/oracle.hpp"

#include <cmath>

namespace nbody::test {

TrueForce true_force(const Bodies& bodies, std::size_t index, double G, double softening) {
  using Long = long double;
  Long ax = 0;
  Long ay = 0;
  Long az = 0;
  Long potential = 0;
  Long size = 0;
  const Vec3d& here = bodies.position[index];
  for (std::size_t j = 0; j < bodies.size(); ++j) {
    if (j == index) continue;
    // The terms are doubles for speed: their rounding errors are independent and do not add up.
    const double dx = bodies.position[j].x - here.x;
    const double dy = bodies.position[j].y - here.y;
    const double dz = bodies.position[j].z - here.z;
    const double distance2 = dx * dx + dy * dy + dz * dz;
    const double r = std::sqrt(distance2 + softening * softening);
    const double depth = G * bodies.mass[j] / r;
    const double pull = depth / (r * r);
    ax += pull * dx;
    ay += pull * dy;
    az += pull * dz;
    potential -= depth;
    size += pull * std::sqrt(distance2);
  }
  return {vec_cast<double>(Vec3<Long>{ax, ay, az}), static_cast<double>(potential),
          static_cast<double>(size)};
}

double true_energy(const Bodies& bodies, double G, double softening) {
  long double energy = 0;
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    const Vec3d& v = bodies.velocity[i];
    energy += bodies.mass[i] * (dot(v, v) + true_force(bodies, i, G, softening).potential) / 2;
  }
  return static_cast<double>(energy);
}

}  // namespace nbody::test
