#pragma once

#include <optional>

#include "app/window/session/picture.hpp"
#include "sim/analysis/orbit.hpp"

namespace nbody::gui {

// The two-body orbit that a body is on at this instant.
struct Orbit {
  BodyState primary;
  double mu = 0;
  OrbitState relative;
  Elements elements;
};

// Nothing unless the body is tracked and an individual holds it.
std::optional<Orbit> orbit_of(const Picture& picture, std::optional<std::uint64_t> id);

}  // namespace nbody::gui
