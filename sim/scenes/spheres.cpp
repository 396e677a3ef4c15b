// Spheres of equal masses that add up to 1, with G = 1.

#include <cmath>
#include <numbers>

#include "sim/io/blocks.hpp"
#include "sim/scenes/generators.hpp"
#include "sim/scenes/random.hpp"
#include "sim/scenes/transform.hpp"

namespace nbody::scenes {
namespace {

// The Plummer radius at which the energy is -1/4.
constexpr double kPlummerRadius = 3 * std::numbers::pi / 16;

double plummer_depth(const Vec3d& position) {
  return 1 / std::sqrt(dot(position, position) + kPlummerRadius * kPlummerRadius);
}

// Aarseth, Henon and Wielen (1974), without the outermost thousandth of the mass.
Vec3d plummer_position(Random& random) {
  const double root = std::cbrt(0.999 * random.uniform());
  return random.direction() * (kPlummerRadius * root / std::sqrt(1 - root * root));
}

// A speed as a share q of the escape speed has the density q^2 (1 - q^2)^(7/2).
double plummer_speed_share(Random& random) {
  constexpr double kPeak = 0.0923;
  while (true) {
    const double q = random.uniform();
    const double rest = 1 - q * q;
    if (kPeak * random.uniform() < q * q * rest * rest * rest * std::sqrt(rest)) return q;
  }
}

// Minus the potential energy. Beyond a few thousand bodies the model's potential stands in for the
// sum over pairs: the energy is quadratic in the density, so this is wrong only by about 1/N.
double plummer_binding(const Slice& bodies) {
  constexpr std::size_t kMostSummed = 2048;
  const double mass = bodies.mass[0];
  if (bodies.size() > kMostSummed) {
    const auto depth = [&](std::size_t i) { return plummer_depth(bodies.position[i]); };
    return mass * io::reduce_indices(bodies.size(), 0.0, depth) - 0.5;
  }
  double sum = 0;
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) sum += 1 / norm(bodies.position[i] - bodies.position[j]);
  }
  return mass * mass * sum;
}

Scene equal_masses(std::uint64_t count) {
  Scene scene;
  scene.start.bodies = io::blank_bodies(count);
  std::ranges::fill(scene.start.bodies.mass, 1 / static_cast<double>(count));
  return scene;
}

}  // namespace

Scene make_plummer(const Recipe& recipe) {
  Scene scene = equal_masses(recipe.bodies);
  const Slice bodies = Slice::of(scene.start.bodies);
  io::for_each_index(bodies.size(), [&](std::size_t i) {
    Random random(recipe.seed, i);
    bodies.position[i] = plummer_position(random);
    const double speed =
        plummer_speed_share(random) * std::sqrt(2 * plummer_depth(bodies.position[i]));
    bodies.velocity[i] = random.direction() * speed;
  });
  const double binding = plummer_binding(bodies);
  centre(bodies);
  if (bodies.size() == 1) return scene;

  // Henon units: a kinetic energy of 1/4 and a potential energy of -1/2.
  const double twice_kinetic = io::reduce_indices(bodies.size(), 0.0, [&](std::size_t i) {
    return bodies.mass[i] * dot(bodies.velocity[i], bodies.velocity[i]);
  });
  const double speed_factor = std::sqrt(0.5 / twice_kinetic);
  io::for_each_index(bodies.size(), [&](std::size_t i) {
    bodies.position[i] *= 2 * binding;
    bodies.velocity[i] *= speed_factor;
  });
  return scene;
}

Scene make_cold_collapse(const Recipe& recipe) {
  Scene scene = equal_masses(recipe.bodies);
  const Slice bodies = Slice::of(scene.start.bodies);
  io::for_each_index(bodies.size(), [&](std::size_t i) {
    Random random(recipe.seed, i);
    const double radius = std::cbrt(random.uniform());
    bodies.position[i] = random.direction() * radius;
  });
  centre(bodies);
  return scene;
}

}  // namespace nbody::scenes
