#pragma once

#include <vector>

#include "sim/analysis/orbit.hpp"
#include "sim/bodies.hpp"

namespace nbody {

// A system in at most about a thousand bodies, from which its scales are estimated.
struct Sample {
  struct Member {
    double mass = 0;
    Vec3d position{};
    Vec3d velocity{};

    [[nodiscard]] OrbitState from(const Member& other) const {
      return {position - other.position, velocity - other.velocity};
    }
  };

  // The bodies that matter one by one, heaviest first: all of a few, or those that far outweigh
  // the crowd, such as a star and its planets among asteroids.
  std::vector<Member> individuals;
  std::vector<Member> crowd;  // Drawn evenly from the rest.
  double stands_for = 1;      // The bodies that each member of the crowd stands for.
};

// Always the same for the same bodies. Costs one pass over the masses.
Sample take_sample(const Bodies& bodies);

}  // namespace nbody
