#include "sim/scenes/transform.hpp"

#include <cmath>
#include <numbers>

#include "sim/io/blocks.hpp"

namespace nbody::scenes {

Vec3d turn_about_z(const Vec3d& v, double degrees) {
  const double angle = degrees * (std::numbers::pi / 180);
  return {v.x * std::cos(angle) - v.y * std::sin(angle),
          v.x * std::sin(angle) + v.y * std::cos(angle), v.z};
}

Vec3d turn_about_x(const Vec3d& v, double degrees) {
  const Vec3d turned = turn_about_z({v.y, v.z, v.x}, degrees);
  return {turned.z, turned.x, turned.y};
}

void place(const Slice& slice, const Placement& placement) {
  if (placement == Placement{}) return;
  const auto axis = [&](const Vec3d& v) {
    return turn_about_z(turn_about_x(v, placement.tilt), placement.turn);
  };
  const Vec3d x = axis({1, 0, 0});
  const Vec3d y = axis({0, 1, 0});
  const Vec3d z = axis({0, 0, 1});
  const auto turn = [&](const Vec3d& v) { return x * v.x + y * v.y + z * v.z; };
  io::for_each_index(slice.size(), [&](std::size_t i) {
    slice.position[i] = turn(slice.position[i]) + placement.offset;
    slice.velocity[i] = turn(slice.velocity[i]) + placement.velocity;
  });
}

double total_mass(const Slice& slice) {
  return io::reduce_indices(slice.size(), 0.0, [&](std::size_t i) { return slice.mass[i]; });
}

Placement to_rest(const Totals& totals) {
  if (totals.mass == 0) return {};
  return {.offset = -totals.mass_moment / totals.mass, .velocity = -totals.momentum / totals.mass};
}

void centre(const Slice& slice) {
  const auto term = [&](std::size_t i) {
    return Totals::of(slice.mass[i], slice.position[i], slice.velocity[i], 0);
  };
  place(slice, to_rest(io::reduce_indices(slice.size(), Totals{}, term)));
}

void rescale(Scene& scene, double length, double mass, double G) {
  if (length == 1 && mass == 1 && G == scene.G()) return;
  const double speed = std::sqrt(G / scene.G() * mass / length);
  const double time = length / speed;
  Bodies& bodies = scene.start.bodies;
  io::for_each_index(bodies.size(), [&](std::size_t i) {
    bodies.mass[i] *= mass;
    bodies.position[i] *= length;
    bodies.velocity[i] *= speed;
  });
  for (double& radius : bodies.radius) radius *= length;

  const auto scale = [](auto& value, double factor) {
    if (value) *value *= factor;
  };
  scene.start.settings.G = G;
  scene.start.clock.time *= time;
  scale(scene.start.settings.dt, time);
  scale(scene.start.settings.softening, length);
  scale(scene.view.radius, length);
  scale(scene.view.target, length);
  scale(scene.view.speed, time);
  scale(scene.view.trail_time, time);
  scale(scene.view.sweep, time);
}

void express_in(Scene& scene, const Units& units, double G) {
  if (scene.units.physical() && units.physical()) {
    rescale(scene, scene.units.metres / units.metres, scene.units.kilograms / units.kilograms, G);
  } else {
    rescale(scene, 1, 1, G);
    scene.julian_date.reset();
  }
  scene.units = units;
}

}  // namespace nbody::scenes
