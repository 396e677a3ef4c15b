// What holds for every integrator, on every backend.

#include <gtest/gtest.h>

#include "tests/integrate/systems.hpp"
#include "tests/support/backends.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/oracle.hpp"

namespace nbody::test {
namespace {

class EveryIntegrator : public testing::TestWithParam<std::tuple<Backend, IntegratorInfo>> {
 protected:
  void SetUp() override { NBODY_REQUIRE_BACKEND(std::get<Backend>(GetParam())); }

  static const IntegratorInfo& integrator() { return std::get<IntegratorInfo>(GetParam()); }

  static Settings settings(double dt, double softening = 0) {
    return {.backend = std::get<Backend>(GetParam()),
            .precision = Precision::fp64,
            .integrator = std::string(integrator().name),
            .dt = dt,
            .softening = softening};
  }

  static double kepler_error(double dt) {
    return norm(state_at(4, binary(0.3), settings(dt)).position[0] - binary_position(0.3, 4));
  }
};

TEST_P(EveryIntegrator, FollowsKeplersOrbit) {
  const double dt = 1.0 / 256;
  EXPECT_LT(kepler_error(dt), std::max(10 * std::pow(dt, integrator().order), 1e-14));
}

TEST_P(EveryIntegrator, ConvergesAtItsOrder) {
  if (integrator().adaptive) {
    EXPECT_LT(kepler_error(1), 1e-14);  // Whatever step it starts with.
  } else {
    EXPECT_NEAR(std::log2(kepler_error(1.0 / 256) / kepler_error(1.0 / 512)), integrator().order,
                0.05);
  }
}

TEST_P(EveryIntegrator, KeepsMomentumAndAllButEulerKeepAngularMomentum) {
  Simulation simulation = simulate(swarm(40, 1), settings(0.01, 0.05));
  const Totals start = simulation.totals();
  simulation.advance({.steps = 200});
  const Totals end = simulation.totals();
  EXPECT_LT(norm(end.momentum - start.momentum), 1e-13);
  const double change = norm(end.angular_momentum - start.angular_momentum);
  EXPECT_TRUE(integrator().name == "euler" ? change > 1e-5 : change < 1e-13) << change;
}

TEST_P(EveryIntegrator, OnlyEulerLetsTheEnergyDrift) {
  const double error =
      true_energy(state_at(10 * kTurn, binary(0.3), settings(0.02)), 1, 0) / -0.125 - 1;
  EXPECT_TRUE(integrator().name == "euler" ? error < -0.3 : std::abs(error) < 1e-4) << error;
}

TEST_P(EveryIntegrator, EndsAtTheTimeAskedFor) {
  Simulation simulation = simulate(binary(0), settings(0.001));
  for (const double until : {1e-9, 0.01234, 0.1}) {
    simulation.advance({.until = until});
    EXPECT_EQ(simulation.clock().time, until);
    EXPECT_LT(norm(simulation.bodies().position[0] - binary_position(0, until)), until * 1e-3);
  }
  EXPECT_EQ(simulation.advance({.until = 0.1}), 0);
}

TEST_P(EveryIntegrator, GivesTheSameBitsHoweverTheStepsAreSplit) {
  for (const double softening : {0.0, 0.05}) {
    Simulation whole = simulate(swarm(9, 2), settings(0.003, softening));
    Simulation split = simulate(swarm(9, 2), settings(0.003, softening));
    whole.advance({.until = 0.5});
    for (std::uint64_t steps = 1; split.clock().time < 0.5; ++steps) {
      ASSERT_LE(split.advance({.steps = steps, .until = 0.5}), steps);
      split.totals();
    }
    EXPECT_EQ(split.bodies(), whole.bodies());
    EXPECT_EQ(split.clock(), whole.clock());
  }
}

TEST_P(EveryIntegrator, ResumesWithTheSameBits) {
  for (const std::size_t count : {5, 300}) {
    Simulation simulation = simulate(swarm(count, 3), settings(0.01, 0.05));
    simulation.advance({.steps = 10});
    Simulation resumed(simulation.checkpoint());
    EXPECT_EQ(simulation.advance({.steps = 10}), 10);
    EXPECT_EQ(resumed.advance({.steps = 10}), 10);
    EXPECT_EQ(resumed.bodies(), simulation.bodies());
    EXPECT_EQ(resumed.clock(), simulation.clock());
  }
}

TEST_P(EveryIntegrator, TakesNoStepOnceStopped) {
  Simulation simulation = simulate(binary(0), settings(0.01));
  std::stop_source source;
  source.request_stop();
  EXPECT_EQ(simulation.advance({.until = 1}, source.get_token()), 0);
  EXPECT_EQ(simulation.bodies(), binary(0));
}

TEST_P(EveryIntegrator, MovesALoneBodyInAStraightLine) {
  Bodies lone;
  lone.add(1, {1, 2, 3}, {1, 0, -1});
  EXPECT_LT(norm(state_at(2, lone, settings(0.25)).position[0] - Vec3d{3, 2, 1}), 1e-14);
}

// Two unequal balls on their way to meet, and a bystander.
Bodies two_balls(double speed, double miss) {
  Bodies bodies;
  bodies.add(1, {-1, miss, 0}, {speed, 0, 0});
  bodies.add(3, {1, 0, 0}, {0, 0, 0});
  bodies.add(0, {0, 0, 100}, {0, 0, 0});
  bodies.radius = {0.03, 0.04, 0};
  bodies.name = {"Theia", "Earth", ""};
  return bodies;
}

TEST_P(EveryIntegrator, MergesBodiesThatTouch) {
  Simulation simulation = simulate(two_balls(0.5, 0.02), settings(0.001));
  simulation.advance({.until = 2});
  const Bodies& after = simulation.bodies();
  ASSERT_EQ(after.size(), 2);
  EXPECT_EQ(simulation.clock().time, 2);
  EXPECT_EQ(after.label(0), "body 1 (Earth)");
  EXPECT_EQ(after.mass[0], 4);
  EXPECT_NEAR(after.radius[0], std::cbrt(91e-6), 1e-15);
  EXPECT_LT(norm(after.velocity[0] - Vec3d{0.125, 0, 0}), 1e-13);
  EXPECT_LT(norm(after.position[0] - Vec3d{0.75, 0.005, 0}), 1e-12);
  EXPECT_THAT(simulation.take_notes(),
              testing::Contains(testing::HasSubstr("body 0 (Theia) merged into body 1 (Earth)")));
}

TEST_P(EveryIntegrator, LetsNoBodyTunnelThroughAnother) {
  // One step of 0.1 would carry the first body a thousand times past the second.
  EXPECT_EQ(state_at(0.1, two_balls(2e4, 0.0699), settings(0.1)).size(), 2);
  EXPECT_EQ(state_at(0.1, two_balls(2e4, 0.0701), settings(0.1)).size(), 3);
}

TEST_P(EveryIntegrator, MergesBodiesThatStartInsideEachOther) {
  Bodies bodies = two_balls(0, 0);
  bodies.radius = {2, 2, 0};
  EXPECT_EQ(state_at(0.01, bodies, settings(0.01)).size(), 2);
}

TEST_P(EveryIntegrator, ResumesAcrossAMerger) {
  Simulation whole = simulate(two_balls(0.5, 0.02), settings(0.02));
  whole.advance({.until = 2});
  Simulation resumed = simulate(two_balls(0.5, 0.02), settings(0.02));
  while (resumed.clock().time < 2) {
    resumed.advance({.steps = 3, .until = 2});
    resumed = Simulation(resumed.checkpoint());
  }
  EXPECT_EQ(resumed.bodies(), whole.bodies());
}

TEST_P(EveryIntegrator, StopsWhenPointsCollide) {
  Bodies bodies;
  bodies.add(1, {0.3, 0.7, 1.1}, {});
  bodies.add(2, {-0.4, 0.2, 0.5}, {});
  EXPECT_THAT([&] { state_at(10, bodies, settings(0.001)); },
              throws_with<RunError>("body 0 and body 1 collide at time 0.6"));
}

INSTANTIATE_TEST_SUITE_P(, EveryIntegrator,
                         testing::Combine(testing::Values(Backend::cpu, Backend::cuda),
                                          testing::ValuesIn(integrator_table().begin(),
                                                            integrator_table().end())),
                         [](const auto& row) {
                           return std::string(to_string(std::get<0>(row.param))) + "_" +
                                  std::string(std::get<1>(row.param).name);
                         });

TEST(FixedStep, TakesNoSliverOfAStepBecauseOfRounding) {
  for (const double dt : {0.1, 0.3, 0.07, 1e-3, 1.0 / 3}) {
    for (const double start : {0.0, -7.0, 2451545.0}) {
      for (const int steps : {1, 3, 10, 4999}) {
        Simulation simulation({.bodies = binary(0),
                               .clock = {start},
                               .settings = {.integrator = "leapfrog", .dt = dt, .softening = 0.1}});
        EXPECT_EQ(simulation.advance({.until = start + steps * dt}), steps) << dt << " " << start;
      }
    }
  }
}

TEST(IntegratorTable, ListsTheKnownNamesForAnUnknownOne) {
  EXPECT_THAT([] { find_integrator("rk4"); },
              throws_with<InputError>("euler, leapfrog, yoshida4, ias15"));
}

}  // namespace
}  // namespace nbody::test
