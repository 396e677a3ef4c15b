// Hard inputs that are large enough for most of their pairs to go through the tensor cores.

#include "sim/error.hpp"
#include "tests/solvers/solver_test.hpp"
#include "tests/support/errors.hpp"

namespace nbody::test {
namespace {

constexpr std::size_t kCount = 40'001;

class MixedPrecision : public SolverTest {
 protected:
  static void verify(const Bodies& bodies, double softening, double G = 1) {
    Simulation simulation(start(bodies, softening, G));
    expect_verified(simulation);
  }
};

TEST_P(MixedPrecision, AnySoftening) {
  for (const double softening : {0.0, 1e-4, 1.0, 20.0, 100.0, 1e4}) {
    SCOPED_TRACE(softening);
    verify(cluster(kCount), softening);
  }
}

TEST_P(MixedPrecision, AnyMasses) {
  Bodies bodies = cluster(kCount);
  for (std::size_t i = 0; i < kCount; ++i) bodies.mass[i] *= static_cast<double>(i % 7);
  verify(bodies, 0.01);
  bodies.mass.back() *= 1e9;
  verify(bodies, 0.01);
  for (std::size_t i = 0; i < kCount; ++i) bodies.mass[i] = i % 1000 == 0 ? 1 : 0;
  verify(bodies, 0.01);
}

TEST_P(MixedPrecision, MetresAndKilogramsFarFromTheOriginWithAnOutlier) {
  Bodies bodies;
  append(bodies, cluster(kCount), {1e8, -3e7, 5e6});
  bodies.position.front().x = 1e12;
  for (double& mass : bodies.mass) mass *= 2e41;
  for (Vec3d& position : bodies.position) position *= 3e20;
  verify(bodies, 3e18, 6.6743e-11);
}

TEST_P(MixedPrecision, TracersAroundACompactClusterOrAPoint) {
  for (const double size : {1e-2, 1e-4, 0.0}) {
    SCOPED_TRACE(size);
    Bodies bodies = cluster(kCount);
    for (std::size_t i = 0; i < kCount; ++i) {
      i % 2 == 0 ? void(bodies.mass[i] = 0) : void(bodies.position[i] *= size);
    }
    verify(bodies, 1e-3);
  }
}

TEST_P(MixedPrecision, BitsRepeat) {
  Simulation first(start(cluster(kCount), 0.01));
  Simulation second(first.checkpoint());
  first.advance({.steps = 3});
  second.advance({.steps = 3});
  EXPECT_EQ(state_hash(first.bodies()), state_hash(second.bodies()));
}

TEST_P(MixedPrecision, WhatItCannotKeepIsRefused) {
  Bodies bodies = cluster(300);
  Checkpoint checkpoint = start(bodies, 0.01);
  checkpoint.settings.precision = Precision::fp64;
  EXPECT_THAT([&] { Simulation{checkpoint}; }, throws_with<InputError>("has no double"));
  append(bodies, cluster(300, 2), {1e6, 0, 0});
  EXPECT_THAT([&] { Simulation{start(bodies, 0.01)}; }, throws_with<InputError>("--solver auto"));
}

INSTANTIATE_TEST_SUITE_P(, MixedPrecision, testing::ValuesIn(variants([](const SolverInfo& row) {
                           return row.mixed;
                         })),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace nbody::test
