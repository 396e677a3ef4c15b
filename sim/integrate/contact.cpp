#include "sim/integrate/contact.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "sim/error.hpp"
#include "sim/integrate/defaults.hpp"

namespace nbody {
namespace {

// The share of `path` after which a point at `start` is within sqrt(reach2) of the origin, if ever.
std::optional<double> share_to_reach(const Vec3d& start, const Vec3d& path, double reach2) {
  if (dot(start, start) > 2 * (reach2 + dot(path, path))) return std::nullopt;
  if (dot(start, start) <= reach2) return 0;
  const double approach = -dot(start, path);
  if (approach <= 0) return std::nullopt;
  const Vec3d miss = cross(start, path);
  const double depth = reach2 * dot(path, path) - dot(miss, miss);
  if (depth < 0) return std::nullopt;
  return std::max(0.0, (approach - std::sqrt(depth)) / dot(path, path));
}

}  // namespace

std::span<const double> contact_radii(const Bodies& bodies) {
  return bodies.size() <= kFewBodies ? bodies.radius : std::span<const double>{};
}

std::optional<Contact> first_contact(const Bodies& bodies, std::span<const Vec3d> path,
                                     bool hard_points) {
  const auto radius = contact_radii(bodies);
  std::optional<Contact> first;
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      const Vec3d apart = bodies.position[j] - bodies.position[i];
      const double reach = radius.empty() ? 0 : radius[i] + radius[j];
      if ((reach == 0 && !hard_points) || bodies.mass[i] + bodies.mass[j] == 0) continue;
      const double reach2 =
          reach > 0 ? reach * reach : kPointCollision * kPointCollision * dot(apart, apart);
      const auto share = share_to_reach(apart, path[j] - path[i], reach2);
      if (share && *share <= (first ? first->share : 1)) first = {{j, i}, *share};
    }
  }
  return first;
}

std::string merge(Bodies& bodies, BodyPair pair, double time) {
  auto [kept, lost] = pair;
  const auto radius = contact_radii(bodies);
  if (radius.empty() || radius[kept] + radius[lost] == 0) {
    throw RunError(fmt::format(
        "{} and {} collide at time {:.10g}, and gravity between points has no answer past that: "
        "give them radii so that they merge, or soften their pull with --softening",
        bodies.label(kept), bodies.label(lost), time));
  }
  if (bodies.mass[lost] > bodies.mass[kept]) std::swap(kept, lost);
  std::string sentence = fmt::format("{} merged into {} at time {:.10g}.", bodies.label(lost),
                                     bodies.label(kept), time);

  bodies.mass[kept] += bodies.mass[lost];
  const double share = bodies.mass[lost] / bodies.mass[kept];
  bodies.position[kept] += (bodies.position[lost] - bodies.position[kept]) * share;
  bodies.velocity[kept] += (bodies.velocity[lost] - bodies.velocity[kept]) * share;
  bodies.radius[kept] = std::cbrt(std::pow(radius[kept], 3) + std::pow(radius[lost], 3));
  bodies.erase(lost);
  return sentence;
}

}  // namespace nbody
