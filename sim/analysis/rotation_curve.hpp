#pragma once

#include <vector>

#include "sim/bodies.hpp"

namespace nbody {

// How fast a galaxy turns at one distance from its axis.
struct Ring {
  double radius = 0;
  double speed = 0;          // The mean of the disc's bodies, around the axis.
  double speed_by_all = 0;   // Of a circular orbit in the gravity of all the matter.
  double speed_by_seen = 0;  // And in the gravity of all but the dark matter.
};

// Outwards, about the disc's own centre and spin. With no disc, all that is not dark counts as one.
std::vector<Ring> rotation_curve(const Bodies& bodies, double G, double softening);

// The bodies that are not dark matter, or all if all are. Only their state is kept.
Bodies visible_bodies(const Bodies& bodies);

}  // namespace nbody
