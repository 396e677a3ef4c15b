// The multipole solver keeps the accuracy asked for, on ordinary and on hard input.

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "sim/error.hpp"
#include "sim/scenes/source.hpp"
#include "tests/solvers/solver_test.hpp"
#include "tests/support/errors.hpp"

namespace nbody::test {
namespace {

class Fmm : public SolverTest {
 protected:
  // Single precision stands for "auto" here, which starts in single.
  static Simulation simulate(Bodies bodies, double softening, double accuracy = 1e-3) {
    Checkpoint checkpoint = start(std::move(bodies), softening);
    checkpoint.settings.accuracy = accuracy;
    if (GetParam().precision == Precision::fp32) checkpoint.settings.precision.reset();
    return Simulation(std::move(checkpoint));
  }

  static void verify(Bodies bodies, double softening, double accuracy = 1e-3) {
    SCOPED_TRACE(testing::Message() << "softening " << softening << ", accuracy " << accuracy);
    Simulation simulation = simulate(std::move(bodies), softening, accuracy);
    expect_verified(simulation, accuracy, 600);
  }

  static double extent(const Bodies& bodies) {
    return norm(bodies.position[bodies.size() / 3] - bodies.position[2 * bodies.size() / 3]);
  }
};

TEST_P(Fmm, EverySceneAtEveryAccuracyAndSoftening) {
  for (const char* name : {"plummer", "cold-collapse", "galaxy", "collision"}) {
    SCOPED_TRACE(name);
    const Bodies bodies = load_scene({.name = name, .bodies = 12'000}).start.bodies;
    for (const double accuracy : {1e-2, 1e-3, 1e-4, 1e-5}) verify(bodies, 0, accuracy);
    for (const double softening : {0.03, 1.0, 1000.0}) verify(bodies, softening);
  }
}

TEST_P(Fmm, PublicSnapshots) {
  const char* folder = std::getenv("NBODY_TEST_DATA");  // NOLINT(concurrency-mt-unsafe)
  if (folder == nullptr) GTEST_SKIP() << "NBODY_TEST_DATA names no folder of public files";
  int tried = 0;
  for (const char* format : {"gadget1", "gadget2", "hdf5", "tipsy"}) {
    for (const auto& file :
         std::filesystem::directory_iterator(std::filesystem::path(folder) / format)) {
      if (file.path().extension() == ".h5") continue;  // Not a snapshot.
      SCOPED_TRACE(file.path());
      const Bodies bodies = load_scene({.name = file.path()}).start.bodies;
      verify(bodies, 1e-6 * extent(bodies), 1e-3);
      verify(bodies, 1e-2 * extent(bodies), tried++ % 2 == 0 ? 1e-2 : 1e-5);
    }
  }
  EXPECT_GE(tried, 18);
}

TEST_P(Fmm, TenThousandBodiesOnOnePoint) {
  Bodies bodies = cluster(15'000);
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    if (i % 3 != 0) bodies.position[i] = {0.3, -0.1, 0.2};
  }
  verify(bodies, 0.01);
  EXPECT_LT(simulate(bodies, 0.01).plan().narrowing, 10);
  EXPECT_THAT([&] { simulate(bodies, 0); }, throws_with<InputError>("at the same point"));
  bodies.position.assign(bodies.size(), {1, 2, 3});
  verify(bodies, 0.01);
}

TEST_P(Fmm, BodiesOnAPlaneAndOnALine) {
  Bodies bodies = cluster(20'000);
  for (Vec3d& position : bodies.position) position.z = 0;
  verify(bodies, 1e-3);
  for (Vec3d& position : bodies.position) position.y = 2 * position.x;
  verify(bodies, 1e-3);
  verify(bodies, 0);
}

TEST_P(Fmm, BodiesAtEveryPowerOfTwo) {
  Bodies bodies;
  for (int k = 0; k <= 60; ++k) bodies.add(1, {std::ldexp(1.0, -k), 0, 0}, {});
  verify(bodies, 0);
  append(bodies, cluster(5000));
  verify(bodies, 0);
  verify(bodies, 1e-3);
}

TEST_P(Fmm, OneBodyATrillionRadiiAway) {
  Bodies bodies = cluster(30'000);
  bodies.position[123] = {-1e12, 3e11, 1e10};
  verify(bodies, 1e-3);
  // The cluster is still cut into small cells, and not summed as one lump of all pairs.
  const std::vector<TreeCell> cells = simulate(bodies, 1e-3).tree_cells(100'000);
  EXPECT_GT(
      std::ranges::count_if(cells, [](const TreeCell& c) { return norm(c.high - c.low) < 0.3; }),
      300);
}

TEST_P(Fmm, TwoClustersAMillionRadiiApart) {
  Bodies bodies = cluster(8000);
  append(bodies, cluster(8000, 2), {6e5, -8e5, 0});
  verify(bodies, 0.01);
}

TEST_P(Fmm, ACentralMassAmongTracers) {
  Bodies bodies = cluster(20'000);
  for (std::size_t i = 0; i < bodies.size(); ++i) bodies.mass[i] = i % 4 == 0 ? 1 : 0;
  bodies.mass.front() = 5e12;  // The first body is always among those checked.
  bodies.position.front() = {};
  verify(bodies, 0);
}

TEST_P(Fmm, LongListsGrowAndLoseNothing) {
  Checkpoint checkpoint = start(cluster(20'000), 1e-3);
  checkpoint.settings.narrowing = 1e9;  // Nearly every leaf lists every other.
  Simulation simulation(checkpoint);
  expect_verified(simulation, GetParam().precision == Precision::fp32 ? 1e-4 : 1e-9);
}

TEST_P(Fmm, OrderIdsAndGroupsSurviveSteps) {
  Bodies bodies = load_scene({.name = "galaxy", .bodies = 5000}).start.bodies;
  std::ranges::reverse(bodies.id);
  Simulation simulation = simulate(bodies, 0.1);
  simulation.advance({.steps = 2});
  const Bodies& after = simulation.bodies();
  EXPECT_EQ(after.id, bodies.id);
  EXPECT_EQ(after.group, bodies.group);
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    const Vec3d coasted = bodies.position[i] + bodies.velocity[i] * simulation.clock().time;
    ASSERT_LT(norm(after.position[i] - coasted), 0.01) << "body " << i;
  }
}

TEST_P(Fmm, TheTreesLeavesHoldEveryBody) {
  Bodies bodies;
  append(bodies, cluster(2000), {100, 0, 0});
  Simulation simulation = simulate(bodies, 0.01);
  EXPECT_LE(simulation.tree_cells(20).size(), 20);
  const std::vector<TreeCell> cells = simulation.tree_cells(10'000);
  ASSERT_FALSE(cells.empty());
  for (const Vec3d& x : bodies.position) {
    ASSERT_TRUE(std::ranges::any_of(cells, [&](const TreeCell& cell) {
      return cell.level == cells.back().level &&
             norm(x - low_corner(high_corner(x, cell.low), cell.high)) < 1e-5;
    }));
  }
}

INSTANTIATE_TEST_SUITE_P(, Fmm, testing::ValuesIn(variants([](const SolverInfo& row) {
                           return !row.exact();
                         })),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace nbody::test
