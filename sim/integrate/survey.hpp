#pragma once

#include <optional>
#include <span>
#include <vector>

#include "sim/integrate/contact.hpp"
#include "sim/integrate/gauss_radau.hpp"

namespace nbody {

// What a look at every pair of bodies says about the next adaptive step.
struct Survey {
  double step = 0;           // The longest that is safe; infinite if nothing pulls.
  std::vector<double> pull;  // The summed sizes of the pair accelerations on each body.
  std::vector<double> tide;  // The summed G m / r^3 at each body.
  BodyPair closest;
  double closest_distance = 0;  // With the softening.
  std::optional<BodyPair> touching;

  // `radius` is empty for points. The step ends no later than the moment when two bodies touch.
  void take(const Motion& motion, const Gravity& gravity, std::span<const double> radius);
};

}  // namespace nbody
