#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "sim/integrate/gauss_radau.hpp"
#include "tests/integrate/systems.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/oracle.hpp"

namespace nbody::test {
namespace {

double energy_change(const Bodies& start, const Bodies& end) {
  return std::abs(true_energy(end, 1, 0) / true_energy(start, 1, 0) - 1);
}

// Many turns in equal steps that are long enough for their error to stand out from rounding.
double error_with_steps_per_turn(int steps) {
  const Bodies bodies = binary(0);
  GaussRadau stepper({bodies.mass});
  Motion motion = stepper.start(bodies.position, bodies.velocity);
  for (int k = 0; k < 16 * steps; ++k) stepper.step(motion, kTurn / steps, bodies.mass);
  return norm(motion.position[0].high - bodies.position[0]);
}

TEST(Ias15, IsOfFifteenthOrder) {
  const double order =
      std::log(error_with_steps_per_turn(3) / error_with_steps_per_turn(4)) / std::log(4.0 / 3);
  EXPECT_NEAR(order, 15, 0.7);
}

TEST(Ias15, IsTheDefaultForUpTo256Bodies) {
  const Plan few = simulate(swarm(256, 1)).plan();
  EXPECT_EQ(few.integrator->name, "ias15");
  EXPECT_EQ(few.precision, Precision::fp64);
  EXPECT_EQ(few.softening, 0);
  const Plan many = simulate(swarm(257, 1)).plan();
  EXPECT_EQ(many.integrator->name, "leapfrog");
  EXPECT_GT(many.softening, 0);
}

TEST(Ias15, RefusesSinglePrecision) {
  EXPECT_THAT([] { simulate(binary(0), {.precision = Precision::fp32, .integrator = "ias15"}); },
              throws_with<InputError>("ias15"));
}

TEST(Ias15, EnergyWandersAndDoesNotDrift) {
  EXPECT_LT(energy_change(binary(0.05), state_at(1e4 * kTurn, binary(0.05))), 3e-14);
}

TEST(Ias15, FollowsANearlyRadialOrbit) {
  const Bodies start = binary(1 - 1e-8);
  EXPECT_LT(largest_distance(start, state_at(kTurn, start)), 1e-6);
}

TEST(Ias15, AgreesWithItselfThroughASolver) {
  const Bodies start = swarm(7, 5);
  EXPECT_LT(largest_distance(state_at(1, start), state_at(1, start, {.solver = "serial"})), 1e-11);
}

TEST(Ias15, StopsOnTheWayChangeNoBit) {
  Simulation watched = simulate(swarm(5, 4));
  for (int frame = 1; frame <= 1000; ++frame) {
    watched.advance({.until = frame / 500.0});
    if (frame % 97 == 0) watched = Simulation(watched.checkpoint());
  }
  Simulation headless = simulate(swarm(5, 4));
  headless.advance({.until = 2});
  EXPECT_EQ(watched.bodies(), headless.bodies());
  EXPECT_EQ(watched.clock(), headless.clock());
}

TEST(Ias15, StartsAfreshFromAnEditedCheckpoint) {
  Simulation simulation = simulate(binary(0.5));
  simulation.advance({.until = 1});
  Checkpoint edited = simulation.checkpoint();
  edited.bodies.velocity[0].z = 0.1;
  simulation = Simulation(edited);
  simulation.advance({.until = 2});
  EXPECT_LT(largest_distance(simulation.bodies(), state_at(1, edited.bodies)), 1e-14);
}

TEST(Ias15, IsNotStalledByABodyThatFeelsNoForce) {
  Bodies ring;
  ring.add(1, {}, {});
  for (int k = 0; k < 7; ++k) {
    const Vec3d out{std::cos(k * kTurn / 7), std::sin(k * kTurn / 7), 0};
    ring.add(1e-4, out, {-out.y, out.x, 0});
  }
  Simulation simulation = simulate(ring);
  EXPECT_LT(simulation.advance({.steps = 1000, .until = kTurn}), 60);
  EXPECT_LT(energy_change(ring, simulation.bodies()), 1e-14);
}

TEST(Ias15, KeepsATightBinaryFarFromTheRest) {
  Bodies bodies = binary(0.5);
  for (Vec3d& x : bodies.position) x.y += 0x1p30;
  bodies.add(2, {}, {});
  const Bodies end = state_at(100 * kTurn, bodies);
  EXPECT_LT(norm(end.velocity[0] - bodies.velocity[0]), 1e-11);
}

TEST(Ias15, MergesAtTheMomentOfContact) {
  Bodies bodies;
  bodies.add(1, {}, {});
  bodies.add(1, {2, 0, 0}, {});
  bodies.radius = {0.5, 0.5};
  Simulation simulation = simulate(bodies);
  while (simulation.size() == 2) ASSERT_EQ(simulation.advance({.steps = 1}), 1);
  // A fall from rest to half the distance r takes (1/2 + pi/4) sqrt(r^3 / 2 mu).
  EXPECT_NEAR(simulation.clock().time, (0.5 + kTurn / 8) * std::sqrt(2.0), 1e-9);
}

TEST(Ias15, TellsAGrazeFromANearMiss) {
  Bodies bodies = binary(0.9);
  bodies.radius = {0.05, 0.05 + 1e-8};
  EXPECT_EQ(state_at(kTurn, bodies).size(), 1);
  bodies.radius = {0.05, 0.05 - 1e-8};
  EXPECT_EQ(state_at(kTurn, bodies).size(), 2);
}

TEST(Ias15, KeepsTheClockFiniteAsBodiesFlyApart) {
  Bodies bodies = binary(0);
  bodies.velocity[0].x = 10;
  Simulation simulation = simulate(bodies);
  EXPECT_EQ(simulation.advance({.steps = 20000}), 20000);
  EXPECT_TRUE(std::isfinite(simulation.clock().time));
}

RC_GTEST_PROP(Ias15, RetracesAnyFewBodiesInAnyUnits, ()) {
  const double length = std::pow(10.0, *rc::gen::inRange(-12, 21));
  const double time = std::pow(10.0, *rc::gen::inRange(-9, 17));
  Bodies start = swarm(*rc::gen::inRange(2, 8), *rc::gen::arbitrary<std::uint64_t>());
  for (Vec3d& x : start.position) x *= length;
  for (Vec3d& v : start.velocity) v *= length / time;
  // Unsoftened, a rare very close pass would magnify the rounding at the turn.
  const Settings settings{.softening = 0.01 * length, .G = std::pow(length, 3) / (time * time)};

  Bodies turned = state_at(time / 2, start, settings);
  for (Vec3d& v : turned.velocity) v = -v;
  RC_ASSERT(largest_distance(start, state_at(time / 2, turned, settings)) < 1e-8 * length);
}

}  // namespace
}  // namespace nbody::test
