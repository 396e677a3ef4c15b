#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>

#include "sim/bodies.hpp"

namespace nbody {

struct BodyPair {
  std::size_t first = 0;
  std::size_t second = 0;
};

// Points that come this much closer than they were have collided: past it, rounding would cost
// their orbit more than a millionth of its energy.
inline constexpr double kPointCollision = 1e-10;

// The radii at which bodies merge: none for points, or for more than kFewBodies.
std::span<const double> contact_radii(const Bodies& bodies);

struct Contact {
  BodyPair pair;
  double share = 0;  // Of the step that passes before they touch.
};

// The first contact as each body moves along the straight line `path` from where it is. Points
// count only if `hard_points`. Two massless bodies never touch.
std::optional<Contact> first_contact(const Bodies& bodies, std::span<const Vec3d> path,
                                     bool hard_points);

// Makes one body of the two, with their mass, centre of mass, momentum and volume, and the heavier
// one's name and ID. Returns a sentence that says so. Throws RunError if both are points.
std::string merge(Bodies& bodies, BodyPair pair, double time);

}  // namespace nbody
