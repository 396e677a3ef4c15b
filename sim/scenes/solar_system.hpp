#pragma once

#include "sim/vec3.hpp"

namespace nbody::scenes {

// From the axes of the ICRF to those of the ecliptic of J2000, which the solar system uses.
Vec3d equatorial_to_ecliptic(const Vec3d& v);

}  // namespace nbody::scenes
