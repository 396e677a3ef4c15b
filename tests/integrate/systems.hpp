#pragma once

#include <algorithm>
#include <numbers>
#include <random>

#include "sim/error.hpp"
#include "sim/simulation.hpp"

namespace nbody::test {

inline constexpr double kTurn = 2 * std::numbers::pi;

// Two halves of a unit mass at their farthest, on an orbit with a = 1 and so a period of 2 pi.
inline Bodies binary(double eccentricity) {
  const double speed = std::sqrt((1 - eccentricity) / (1 + eccentricity));
  Bodies bodies;
  bodies.add(0.5, {(1 + eccentricity) / 2, 0, 0}, {0, speed / 2, 0});
  bodies.add(0.5, -bodies.position[0], -bodies.velocity[0]);
  return bodies;
}

// Where the first body of `binary` is at that time, by Kepler's equation.
inline Vec3d binary_position(double eccentricity, double time) {
  double anomaly = time;
  for (int round = 0; round < 2000; ++round) anomaly = time - eccentricity * std::sin(anomaly);
  return Vec3d{std::cos(anomaly) + eccentricity,
               std::sqrt(1 - eccentricity * eccentricity) * std::sin(anomaly), 0} /
         2;
}

// Unequal masses that add up to about 1, in a bound ball of about unit size.
inline Bodies swarm(std::size_t count, std::uint64_t seed) {
  std::mt19937_64 random(seed);
  std::normal_distribution<double> normal(0, 0.4);
  const auto vector = [&] { return Vec3d{normal(random), normal(random), normal(random)}; };
  Bodies bodies;
  while (bodies.size() < count) {
    const double mass = std::exp(normal(random)) / static_cast<double>(count);
    const Vec3d position = vector();
    bodies.add(mass, position, vector());
  }
  return bodies;
}

inline Simulation simulate(const Bodies& bodies, const Settings& settings = {}) {
  return Simulation({.bodies = bodies, .settings = settings});
}

inline Bodies state_at(double time, const Bodies& bodies, const Settings& settings = {}) {
  Simulation simulation = simulate(bodies, settings);
  simulation.advance({.until = time});
  return simulation.bodies();
}

// NaN if any distance is.
inline double largest_distance(const Bodies& a, const Bodies& b) {
  double largest = 0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    const double distance = norm(a.position[i] - b.position.at(i));
    if (std::isnan(distance) || distance > largest) largest = distance;
  }
  return largest;
}

}  // namespace nbody::test
