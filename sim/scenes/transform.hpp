#pragma once

#include <cstddef>
#include <span>

#include "sim/analysis/totals.hpp"
#include "sim/scene.hpp"

namespace nbody::scenes {

// Neighbouring bodies that are made or moved as one.
struct Slice {
  std::span<double> mass;
  std::span<Vec3d> position;
  std::span<Vec3d> velocity;
  std::span<std::uint8_t> group;
  std::size_t first = 0;  // The index of its first body among all.

  static Slice of(Bodies& bodies) {
    return {bodies.mass, bodies.position, bodies.velocity, bodies.group};
  }

  [[nodiscard]] std::size_t size() const { return mass.size(); }

  [[nodiscard]] Slice part(std::size_t offset, std::size_t count) const {
    return {mass.subspan(offset, count), position.subspan(offset, count),
            velocity.subspan(offset, count), group.subspan(offset, count), first + offset};
  }
};

// Angles are in degrees, as people give them, and turn anticlockwise seen from the axis's tip.
Vec3d turn_about_x(const Vec3d& v, double degrees);
Vec3d turn_about_z(const Vec3d& v, double degrees);

// Where a part of a scene goes: it is tilted about the x axis, turned about the z axis, and moved.
struct Placement {
  double tilt = 0;
  double turn = 0;
  Vec3d offset{};
  Vec3d velocity{};

  bool operator==(const Placement&) const = default;
};

void place(const Slice& slice, const Placement& placement);

double total_mass(const Slice& slice);

// These put the centre of mass at rest at the origin.
Placement to_rest(const Totals& totals);
void centre(const Slice& slice);

// Multiplies lengths and masses, and changes G. Speeds, times and the settings follow, so that the
// bodies move as they did.
void rescale(Scene& scene, double length, double mass, double G);

// The same system in other units. Between physical and N-body units, lengths and masses keep their
// numbers.
void express_in(Scene& scene, const Units& units, double G);

}  // namespace nbody::scenes
