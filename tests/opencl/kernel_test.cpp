// A user's own kernel. tests/solvers covers the built-in ones, as rows of the solver table.

#include <fmt/format.h>

#include "tests/integrate/systems.hpp"
#include "tests/support/backends.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/oracle.hpp"

namespace nbody::test {
namespace {

KernelFile starter() { return KernelFile::read(PROJECT_FOLDER "/assets/kernels/starter.cl"); }

KernelFile changed(KernelFile file, std::string_view from, std::string_view to) {
  file.source.replace(file.source.rfind(from), from.size(), to);
  return file;
}

class OwnKernel : public testing::Test {
 protected:
  void SetUp() override { NBODY_REQUIRE_BACKEND(Backend::opencl); }

  static Simulation run(const KernelFile& file, std::size_t count = 700) {
    return simulate(swarm(count, 1), {.kernel = file});
  }

  static void expect_right(Simulation simulation) {
    const std::vector<Vec3d> acceleration = simulation.engine().accelerations();
    for (const std::uint32_t i : spread_sample(simulation.size(), 50)) {
      const TrueForce truth = true_force(simulation.bodies(), i, 1, simulation.plan().softening);
      EXPECT_LT(norm(acceleration[i] - truth.acceleration), 1e-5 * truth.size) << "body " << i;
    }
  }
};

TEST_F(OwnKernel, TheStarterIsRightInOneLaunchAndInSeveral) {
  EXPECT_EQ(run(starter()).plan().solver->name, "custom");
  expect_right(run(starter()));
  expect_right(run(starter(), 9001));
}

TEST_F(OwnKernel, MayTakeSeveralTargetsForEachItem) {
  KernelFile tiled = KernelFile::read(PROJECT_FOLDER "/sim/opencl/tiled.cl");
  tiled.source.insert(0, "#define TARGETS 3\r\n");
  expect_right(run(tiled, 2000));
  EXPECT_THAT([&] { run(changed(tiled, "TARGETS 3", "TARGETS 0")); },
              throws_with<InputError>("from 1 to 16"));
}

TEST_F(OwnKernel, NeedNotComputeThePotential) {
  Simulation simulation = run(changed(starter(), "softening2);", "softening2); fields[i].w = 7;"));
  EXPECT_NEAR(simulation.totals().energy(),
              true_energy(simulation.bodies(), 1, simulation.plan().softening), 1e-5);
}

TEST_F(OwnKernel, AMistakeIsReportedWithItsLine) {
  const KernelFile file = changed(starter(), "j == i", "j == nonsense");
  const auto line =
      1 + std::ranges::count(file.source.substr(0, file.source.find("nonsense")), '\n');
  EXPECT_THAT([&] { run(file); }, throws_with<InputError>(fmt::format("starter.cl:{}:", line)));
  EXPECT_THAT([] { run(changed(starter(), "forces(", "other(")); },
              throws_with<InputError>("must define"));
  EXPECT_THAT([] { run({"empty.cl", "// Nothing yet."}); }, throws_with<InputError>("must define"));
  EXPECT_THAT([] { KernelFile::read("no such file.cl"); }, throws_with<InputError>("missing"));
}

TEST_F(OwnKernel, WrongForcesAreRefused) {
  for (const char* loop : {"j = begin + 1;", "j = end;"}) {
    EXPECT_THAT([&] { run(changed(starter(), "j = begin;", loop)); },
                throws_with<RunError>("wrong forces"));
  }
  // One body alone, which a sample could miss.
  EXPECT_THAT([] { run(changed(starter(), "softening2);", "i == 3 ? NAN : softening2);"), 9001); },
              throws_with<RunError>("wrong forces"));
}

TEST_F(OwnKernel, AFaultyOneLeavesTheLastGoodSolverRunning) {
  Simulation untouched = run(starter());
  Simulation simulation = run(starter());
  EXPECT_THROW(simulation.configure({.kernel = changed(starter(), "j < end", "j < ")}), InputError);
  EXPECT_THROW(simulation.configure({.kernel = changed(starter(), "j < end", "j < end / 2")}),
               RunError);
  simulation.advance({.steps = 3});
  untouched.advance({.steps = 3});
  EXPECT_EQ(simulation.bodies(), untouched.bodies());
}

TEST_F(OwnKernel, ARunResumedWithoutItSaysSo) {
  Checkpoint saved = run(starter()).checkpoint();
  saved.settings.kernel.reset();
  Simulation resumed(saved);
  EXPECT_EQ(resumed.plan().solver, find_solver(Backend::opencl, "tiled"));
  EXPECT_THAT(resumed.take_notes(), testing::Contains(testing::HasSubstr("give --kernel again")));
}

TEST_F(OwnKernel, CopiesAreTimedApartFromTheKernel) {
  Simulation simulation = run(starter());
  simulation.advance({.steps = 3});
  const StepTimes& times = simulation.times();
  for (const Phase phase : {Phase::upload, Phase::force, Phase::download})
    EXPECT_GT(times[phase], 0);
  EXPECT_LE(times.kernel_ms() + times[Phase::upload] + times[Phase::download], times.wall_ms);
}

TEST(OpenClChoice, AKernelWithAnotherBackendIsRefused) {
  EXPECT_THAT([] { simulate(binary(0), {.backend = Backend::cpu, .kernel = starter()}); },
              throws_with<InputError>("--kernel"));
}

TEST(OpenClChoice, AnAbsentDeviceIsRefused) {
  EXPECT_THROW(simulate(binary(0), {.backend = Backend::opencl, .device = 99}), HardwareError);
}

}  // namespace
}  // namespace nbody::test
