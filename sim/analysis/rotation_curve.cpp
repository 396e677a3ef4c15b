#include "sim/analysis/rotation_curve.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "sim/analysis/statistics.hpp"
#include "sim/physics/exact_force.hpp"

namespace nbody {
namespace {

constexpr std::size_t kRings = 16;
constexpr int kPointsPerRing = 12;
constexpr double kReach = 1.5;  // Times the radius that holds nine tenths of the disc.
constexpr int kFewestInRing = 5;

Matter matter_of(const Bodies& bodies, std::size_t i) {
  return bodies.groups[bodies.group[i]].matter;
}

template <class Test>
Bodies made_of(const Bodies& bodies, Test test) {
  std::vector<std::size_t> chosen;
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    if (test(matter_of(bodies, i))) chosen.push_back(i);
  }
  Bodies part;
  part.resize(chosen.size());
  for (std::size_t k = 0; k < chosen.size(); ++k) {
    part.mass[k] = bodies.mass[chosen[k]];
    part.position[k] = bodies.position[chosen[k]];
    part.velocity[k] = bodies.velocity[chosen[k]];
  }
  return part;
}

struct Disc {
  Vec3d center, velocity, axis;
};

// A ring's pull is felt at points around it, so that a thin disc's gravity comes out right.
void add_circular_speeds(Ring& ring, const Disc& disc, const Bodies& bodies, double G,
                         double softening) {
  const Vec3d across =
      cross(disc.axis, std::abs(disc.axis.x) < 0.5 ? Vec3d{1, 0, 0} : Vec3d{0, 1, 0});
  const Vec3d east = across / norm(across);
  const double smoothing = std::max(softening, 0.05 * ring.radius);
  double by_all = 0;
  double by_seen = 0;
  for (int k = 0; k < kPointsPerRing; ++k) {
    const double angle = 2 * std::numbers::pi * k / kPointsPerRing;
    const Vec3d out =
        (east * std::cos(angle) + cross(disc.axis, east) * std::sin(angle)) * ring.radius;
    for (std::size_t i = 0; i < bodies.size(); ++i) {
      const Vec3d offset = bodies.position[i] - disc.center - out;
      const double speed2 =
          -dot(out, ExactForce::of(G * bodies.mass[i], offset, smoothing).acceleration);
      by_all += speed2;
      if (matter_of(bodies, i) != Matter::dark) by_seen += speed2;
    }
  }
  ring.speed_by_all = std::sqrt(std::max(0.0, by_all / kPointsPerRing));
  ring.speed_by_seen = std::sqrt(std::max(0.0, by_seen / kPointsPerRing));
}

}  // namespace

Bodies visible_bodies(const Bodies& bodies) {
  Bodies visible = made_of(bodies, [](Matter matter) { return matter != Matter::dark; });
  return visible.size() > 0 ? visible : made_of(bodies, [](Matter) { return true; });
}

std::vector<Ring> rotation_curve(const Bodies& bodies, double G, double softening) {
  Bodies stars = made_of(bodies, [](Matter matter) { return matter == Matter::disc; });
  if (stars.size() == 0) stars = visible_bodies(bodies);
  const Summary summary = compute_statistics(stars, {}).all;
  Disc disc{summary.center, summary.mean_velocity, {}};
  const auto spin_of = [&](std::size_t i) {
    return cross(stars.position[i] - disc.center, stars.velocity[i] - disc.velocity);
  };
  for (std::size_t i = 0; i < stars.size(); ++i) disc.axis += spin_of(i);
  disc.axis = norm(disc.axis) > 0 ? disc.axis / norm(disc.axis) : Vec3d{0, 0, 1};

  const double width = kReach * summary.lagrangian_radii.back() / kRings;
  std::array<Ring, kRings> sums{};
  std::array<int, kRings> counts{};
  for (std::size_t i = 0; i < stars.size(); ++i) {
    const double radius = norm(cross(stars.position[i] - disc.center, disc.axis));
    if (radius == 0 || !(radius / width < kRings)) continue;
    const auto k = static_cast<std::size_t>(radius / width);
    sums[k].radius += radius;
    sums[k].speed += dot(spin_of(i), disc.axis) / radius;
    ++counts[k];
  }

  std::vector<Ring> rings;
  for (std::size_t k = 0; k < kRings; ++k) {
    if (counts[k] < kFewestInRing) continue;
    rings.push_back({sums[k].radius / counts[k], sums[k].speed / counts[k]});
    add_circular_speeds(rings.back(), disc, bodies, G, softening);
  }
  return rings;
}

}  // namespace nbody
