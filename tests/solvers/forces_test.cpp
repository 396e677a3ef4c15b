// Every row of the solver table, in both precisions, against an independent sum.

#include <rapidcheck.h>

#include "sim/error.hpp"
#include "tests/solvers/solver_test.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/oracle.hpp"

namespace nbody::test {
namespace {

class SolverForces : public SolverTest {
 protected:
  static void verify(const Bodies& bodies, double softening, double G = 1) {
    Simulation simulation(start(bodies, softening, G));
    expect_verified(simulation);
  }

  static Bodies heaviest_last(std::size_t count) {
    Bodies bodies = cluster(count);
    bodies.mass.back() = 10;
    return bodies;
  }
};

TEST_P(SolverForces, AnyCountWithTheHeaviestBodyLast) {
  for (const std::size_t count : {1, 2, 31, 33, 255, 257, 1000, 2049}) {
    for (const double softening : {0.0, 0.01}) {
      SCOPED_TRACE(testing::Message() << count << " bodies, softening " << softening);
      verify(heaviest_last(count), softening);
    }
  }
}

TEST_P(SolverForces, AnyCountOfEqualMasses) {
  for (const std::size_t count : {1, 2, 11, 12, 31, 33, 255, 257, 1000, 4097}) {
    SCOPED_TRACE(count);
    verify(cluster(count), 0);
  }
}

TEST_P(SolverForces, ManyBodiesWithTheHeaviestLast) { verify(heaviest_last(65'537), 0.01); }

TEST_P(SolverForces, MassRatioOfABillion) {
  Bodies bodies = cluster(1000);
  bodies.mass[500] *= 1e9;
  verify(bodies, 0);
}

TEST_P(SolverForces, MetresAndKilograms) {
  Bodies bodies = cluster(1000);
  for (double& mass : bodies.mass) mass *= 2e41;
  for (Vec3d& position : bodies.position) position *= 3e20;
  verify(bodies, 3e18, 6.6743e-11);
}

TEST_P(SolverForces, TinyUnits) {
  Bodies bodies = cluster(300);
  for (double& mass : bodies.mass) mass *= 1e-27;
  for (Vec3d& position : bodies.position) position *= 1e-15;
  verify(bodies, 0, 6.6743e-11);
}

TEST_P(SolverForces, ClusterFarFromTheOrigin) {
  Bodies bodies;
  append(bodies, cluster(1000), {1e8, -3e7, 5e6});
  verify(bodies, 0.01);
}

TEST_P(SolverForces, OneFarOutlier) {
  for (const std::size_t outlier : {0, 499}) {
    Bodies bodies = cluster(500);
    bodies.position[outlier] = {1e12, -2e11, 3e11};
    verify(bodies, 0.01);
  }
}

TEST_P(SolverForces, MasslessBodiesFeelGravityAndExertNone) {
  Bodies bodies = cluster(1000);
  for (std::size_t i = 0; i < bodies.size(); ++i) bodies.mass[i] *= i % 3 == 0 ? 1 : 0;
  verify(bodies, 0);
  bodies.mass.assign(bodies.size(), 0);
  verify(bodies, 0);
}

TEST_P(SolverForces, CoincidentBodiesNeedSoftening) {
  Bodies bodies = cluster(300);
  bodies.position[200] = bodies.position[17];
  verify(bodies, 0.01);
  EXPECT_THAT([&] { Simulation{start(bodies, 0)}; },
              throws_with<InputError>("body 17 and body 200 are at the same point"));
}

TEST_P(SolverForces, EveryBlockSize) {
  for (const int block_size : {32, 96, 1024}) {
    Checkpoint checkpoint = start(heaviest_last(1500), 0);
    checkpoint.settings.block_size = block_size;
    Simulation simulation(checkpoint);
    expect_verified(simulation);
  }
}

TEST_P(SolverForces, TotalsMatchIndependentSums) {
  const Bodies bodies = heaviest_last(777);
  Simulation simulation(start(bodies, 0.02, 3));
  const Totals totals = simulation.totals();
  Vec3d momentum{};
  Vec3d spin{};
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    momentum += bodies.mass[i] * bodies.velocity[i];
    spin += bodies.mass[i] * cross(bodies.position[i], bodies.velocity[i]);
  }
  EXPECT_NEAR(totals.energy() / true_energy(bodies, 3, 0.02), 1, simulation.plan().error_bound());
  EXPECT_LT(norm(totals.momentum - momentum), 1e-13);
  EXPECT_LT(norm(totals.angular_momentum - spin), 1e-13);
}

TEST_P(SolverForces, MeasuredErrorMatchesTheOracle) {
  Simulation simulation(start(heaviest_last(400), 0.01));
  const std::vector<Vec3d> acceleration = simulation.engine().accelerations();
  double worst = 0;
  for (std::size_t i = 0; i < acceleration.size(); ++i) {
    const Vec3d truth = true_force(simulation.bodies(), i, 1, 0.01).acceleration;
    worst = std::max(worst, norm(acceleration[i] - truth) / norm(truth));
  }
  EXPECT_NEAR(simulation.force_error().max, worst, 1e-13);
}

TEST_P(SolverForces, RandomSystemsInRandomUnits) {
  EXPECT_TRUE(rc::check([] {
    Bodies bodies = cluster(*rc::gen::inRange(1, 300), *rc::gen::arbitrary<std::uint64_t>());
    const double length = std::pow(10.0, *rc::gen::inRange(-20, 20));
    const double mass = std::pow(10.0, *rc::gen::inRange(-30, 40));
    for (std::size_t i = 0; i < bodies.size(); ++i) {
      bodies.position[i] *= length;
      bodies.mass[i] = mass * static_cast<double>(1 + i * i % 97);
    }
    verify(bodies, *rc::gen::element(0.0, 0.01, 1.0) * length);
  }));
}

INSTANTIATE_TEST_SUITE_P(, SolverForces, testing::ValuesIn(all_variants()),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace nbody::test
