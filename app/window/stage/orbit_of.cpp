#include "app/window/stage/orbit_of.hpp"

namespace nbody::gui {

std::optional<Orbit> orbit_of(const Picture& picture, std::optional<std::uint64_t> id) {
  const Knot& now = picture.track.now;
  const BodyState* body = now.find(id);
  if (body == nullptr) return std::nullopt;
  Bodies tracked;
  double tracked_mass = 0;
  for (const BodyState& state : now.bodies) {
    tracked.mass.push_back(state.mass);
    tracked.position.push_back(state.position);
    tracked.velocity.push_back(state.velocity);
    tracked_mass += state.mass;
  }
  if (tracked_mass < 0.5 * picture.cast->total_mass) return std::nullopt;  // The crowd holds it.

  const auto index = static_cast<std::size_t>(body - now.bodies.data());
  const std::optional<std::size_t> primary = find_primary(tracked, index);
  if (!primary) return std::nullopt;
  const double mu = picture.G * (body->mass + tracked.mass[*primary]);
  const OrbitState relative = relative_state(tracked, index, *primary);
  return Orbit{now.bodies[*primary], mu, relative, to_elements(relative, mu)};
}

}  // namespace nbody::gui
