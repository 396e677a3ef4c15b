#include "app/window/stage/trails.hpp"

#include <algorithm>
#include <cmath>

namespace nbody::gui {
namespace {

constexpr double kBend = 0.05;  // Radians between two points.

double angle_between(const Vec3d& a, const Vec3d& b) {
  return std::atan2(norm(cross(a, b)), dot(a, b));
}

bool same_bodies(const Knot& a, const Knot& b) {
  return std::ranges::equal(a.bodies, b.bodies, {}, &BodyState::id, &BodyState::id);
}

int pieces_between(const Knot& a, const Knot& b) {
  constexpr double kMostPieces = 12;
  double bend = 0;
  for (std::size_t k = 0; k < a.bodies.size(); ++k) {
    bend = std::max(bend, angle_between(a.bodies[k].velocity, b.bodies[k].velocity));
  }
  return static_cast<int>(std::min(kMostPieces, std::ceil(bend / kBend)));
}

// On the cubic that matches the positions and velocities at both knots.
Knot between(const Knot& a, const Knot& b, double s) {
  const double dt = b.time - a.time;
  Knot knot{a.time + s * dt, a.bodies};
  for (std::size_t k = 0; k < a.bodies.size(); ++k) {
    const BodyState& from = a.bodies[k];
    const BodyState& to = b.bodies[k];
    knot.bodies[k].position += (to.position - from.position) * (s * s * (3 - 2 * s)) +
                               (from.velocity * (1 - s) - to.velocity * s) * (s * (1 - s) * dt);
    knot.bodies[k].velocity += (to.velocity - from.velocity) * s;
  }
  return knot;
}

void append(Trails::Points& points, const Vec3d& position, double time, double span) {
  while (!points.empty() && points.back().time >= time) points.pop_back();
  // The last point is only the tip, and moves on until the path has bent enough to keep it.
  const auto turn_at = [&](std::size_t k) {
    return angle_between(points[k].position - points[k - 1].position,
                         position - points[k].position);
  };
  if (const std::size_t n = points.size();
      n >= 2 && turn_at(n - 1) < kBend / 2 && time - points[n - 2].time < span / 100) {
    points.pop_back();
  }
  const std::size_t n = points.size();
  points.push_back({position, time, n >= 2 ? points.back().turned + turn_at(n - 1) : 0});
}

}  // namespace

void Trails::extend(const Track& track, const Mount& mount, double span) {
  for (const Knot& knot : track.path) {
    if (last_ && last_->time < knot.time && same_bodies(*last_, knot)) {
      add(*last_, mount, span);
      const int pieces = pieces_between(*last_, knot);
      for (int k = 1; k < pieces; ++k) add(between(*last_, knot, 1.0 * k / pieces), mount, span);
    }
    add(knot, mount, span);
    last_ = knot;
  }
  last_ = track.now;
  std::erase_if(trails_, [&](const auto& trail) { return track.now.find(trail.first) == nullptr; });
}

void Trails::add(const Knot& knot, const Mount& mount, double span) {
  const std::size_t most = std::clamp<std::size_t>(30000 / (knot.bodies.size() + 1), 100, 4000);
  const Axes axes = mount.axes(knot);
  for (const BodyState& body : knot.bodies) {
    Points& points = trails_[body.id];
    if (!points.empty() && points.back().time == knot.time) continue;
    append(points, axes.point_in(body.position), knot.time, span);
    if (points.size() > most) points.pop_front();
  }
}

const Trails::Points* Trails::of(std::uint64_t id) const {
  const auto found = trails_.find(id);
  return found == trails_.end() ? nullptr : &found->second;
}

}  // namespace nbody::gui
