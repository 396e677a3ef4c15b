// Crowds with no settings at all. docs/physics.md has the same runs with more bodies.

#include "sim/integrate/defaults.hpp"

#include <gmock/gmock.h>

#include "sim/analysis/orbit.hpp"
#include "sim/analysis/statistics.hpp"
#include "sim/scenes/source.hpp"
#include "tests/integrate/systems.hpp"

namespace nbody::test {
namespace {

Checkpoint scene(const std::string& name, std::uint64_t bodies) {
  return load_scene({.name = name, .bodies = bodies}).start;
}

// The largest that is seen at twenty times along the way; NaN if any is.
double worst_energy_error(Simulation& simulation, double until) {
  const Totals start = simulation.totals();
  double worst = 0;
  for (int k = 1; k <= 20; ++k) {
    simulation.advance({.until = until * k / 20});
    const double error = energy_error(start, simulation.totals());
    if (std::isnan(error) || error > worst) worst = error;
  }
  return worst;
}

// A sun, a planet and asteroids of this mass each, from 2 to 3 out.
Bodies belt(double mass, double most_eccentricity) {
  Bodies bodies;
  bodies.add(1, {}, {});
  bodies.add(1e-3, {5, 0, 0}, {0, std::sqrt(0.2), 0});
  for (int k = 0; k < 400; ++k) {
    const double share = k / 399.0;
    const auto [x, v] =
        to_state({3 - share, most_eccentricity * share, 0.1, 1.0 * k, 2.0 * k, kTurn / 2}, 1);
    bodies.add(mass, x, v);
  }
  return bodies;
}

TEST(Defaults, KeepAPlummerSphereForTenCrossingTimes) {
  Simulation simulation(scene("plummer", 10'000));
  const double radius = compute_statistics(simulation).all.half_mass_radius();
  EXPECT_LT(worst_energy_error(simulation, 10 * std::sqrt(8.0)), 1e-3);
  EXPECT_NEAR(compute_statistics(simulation).all.half_mass_radius() / radius, 1, 0.05);
}

TEST(Defaults, KeepTheEnergyThroughAColdCollapse) {
  for (const std::uint64_t count : {257, 2000}) {
    Simulation simulation(scene("cold-collapse", count));
    EXPECT_LT(worst_energy_error(simulation, 3), 1e-2);
    EXPECT_LT(compute_statistics(simulation).all.half_mass_radius(), 0.7);
  }
}

TEST(Defaults, KeepAGalaxysDiscForFiveRotations) {
  Simulation simulation(scene("galaxy", 6000));
  const auto disc = [&] {
    const auto groups = compute_statistics(simulation).groups;
    return *std::ranges::find(groups, "disc", &Summary::name);
  };
  const Summary start = disc();
  EXPECT_LT(
      worst_energy_error(simulation, 5 * kTurn * start.half_mass_radius() / start.speed.median),
      1e-3);
  const Summary end = disc();
  EXPECT_NEAR(end.half_mass_radius() / start.half_mass_radius(), 1, 0.1);
  EXPECT_NEAR(end.totals.angular_momentum.z / start.totals.angular_momentum.z, 1, 0.1);
}

TEST(Defaults, KeepAsteroidsOnTheOrbitsThatIas15Finds) {
  const Bodies start = belt(0, 0.3);
  EXPECT_LT(largest_distance(state_at(30, start),
                             state_at(30, start, {.integrator = "ias15", .softening = 0})),
            0.02);
}

TEST(Defaults, KeepTheEnergyWhenSomeOrbitsPlungeAtASun) {
  Bodies bodies = belt(1e-5, 0.5);
  bodies.add(1e-5, {1, 0, 0}, {});
  Simulation simulation = simulate(bodies);
  EXPECT_LT(worst_energy_error(simulation, 20), 1e-3);
}

TEST(Defaults, KeepTheEnergyOfAClusterAroundABlackHole) {
  Bodies bodies = scene("plummer", 1000).bodies;
  bodies.add(0.3, {}, {});
  Simulation simulation = simulate(bodies);
  EXPECT_LT(worst_energy_error(simulation, 5), 1e-3);
}

TEST(Defaults, IgnoreUnitsOutliersAndDistanceBetweenClusters) {
  const Bodies plain = scene("plummer", 5000).bodies;
  const double softening = suggest_softening(plain, 1);
  const double step = suggest_step(plain, 1, softening);
  const auto expect_same = [&](const Bodies& bodies, double G, double length, double time) {
    EXPECT_NEAR(suggest_softening(bodies, G) / length / softening, 1, 0.15);
    EXPECT_NEAR(suggest_step(bodies, G, softening * length) / time / step, 1, 0.25);
  };

  Bodies in_si = plain;
  for (double& m : in_si.mass) m *= 1e40;
  for (Vec3d& x : in_si.position) x *= 1e20;
  for (Vec3d& v : in_si.velocity) v *= 1e5;
  expect_same(in_si, 1e-10, 1e20, 1e15);

  Bodies with_outliers = plain;
  for (int k = 1; k <= 20; ++k) with_outliers.add(plain.mass[0], {k * 1e12, 0, 0}, {0, 1e9, 0});
  expect_same(with_outliers, 1, 1, 1);

  Bodies two = plain;
  for (std::size_t i = 0; i < plain.size(); ++i)
    two.add(plain.mass[i], plain.position[i] + Vec3d{1e6, 0, 0}, plain.velocity[i]);
  expect_same(two, 1, 1, 1);
}

TEST(Defaults, AreUsableForBodiesWithNoSizeOrNoMass) {
  Bodies on_a_point;
  on_a_point.resize(300);
  Bodies massless = swarm(300, 1);
  std::ranges::fill(massless.mass, 0);
  std::ranges::fill(on_a_point.mass, 1);
  for (const Bodies& bodies : {on_a_point, massless}) {
    Simulation simulation = simulate(bodies);
    EXPECT_EQ(simulation.advance({.steps = 3}), 3);
    EXPECT_GT(simulation.clock().time, 0);
    EXPECT_EQ(simulation.bodies().velocity, bodies.velocity);
  }
}

TEST(Defaults, AreAnnouncedOnce) {
  Simulation simulation(scene("plummer", 300));
  EXPECT_THAT(simulation.take_notes(), testing::IsSupersetOf({testing::HasSubstr("softening of"),
                                                              testing::HasSubstr("step of")}));
  EXPECT_THAT(Simulation(simulation.checkpoint()).take_notes(), testing::IsEmpty());
}

}  // namespace
}  // namespace nbody::test
