// What holds for a run with any solver: its bits repeat, it can be stopped, and it fails clearly.

#include <thread>

#include "sim/error.hpp"
#include "tests/solvers/solver_test.hpp"
#include "tests/support/errors.hpp"

namespace nbody::test {
namespace {

using Stepping = SolverTest;

std::uint64_t hash_after(const Checkpoint& start, std::uint64_t steps) {
  Simulation simulation(start);
  EXPECT_EQ(simulation.advance({.steps = steps}), steps);
  return state_hash(simulation.bodies());
}

TEST_P(Stepping, BitsRepeatAcrossRunsAndThreadCounts) {
  Checkpoint checkpoint = start(cluster(5000), 0.01);
  checkpoint.bodies.mass[7] = 0.1;
  checkpoint.settings.threads = 1;
  const std::uint64_t expected = hash_after(checkpoint, 2);
  EXPECT_NE(expected, state_hash(checkpoint.bodies));
  for (const int threads : {1, 2, 7}) {
    checkpoint.settings.threads = threads;
    EXPECT_EQ(hash_after(checkpoint, 2), expected) << threads << " threads";
  }
}

TEST_P(Stepping, BitsDoNotDependOnPausesDiagnosticsOrCheckpoints) {
  const Checkpoint checkpoint = start(cluster(300), 0.01);
  Simulation first(checkpoint);
  first.advance({.steps = 1});
  first.totals();
  first.advance({.steps = 49});
  first.force_error();
  Simulation second(first.checkpoint());
  second.advance({.steps = 50});
  EXPECT_EQ(state_hash(second.bodies()), hash_after(checkpoint, 100));
}

TEST_P(Stepping, AStopLeavesAWholeStep) {
  const Checkpoint checkpoint = start(cluster(9000), 0.01);
  Simulation simulation(checkpoint);
  std::stop_source stop;
  const std::jthread stopper([&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(30));
    stop.request_stop();
  });
  const std::uint64_t steps = simulation.advance({}, stop.get_token());
  EXPECT_EQ(simulation.clock().step, steps);
  simulation.advance({.steps = 1});
  EXPECT_EQ(state_hash(simulation.bodies()), hash_after(checkpoint, steps + 1));
}

TEST_P(Stepping, SwitchingSolversKeepsTheState) {
  const Checkpoint checkpoint = start(cluster(400), 0.01);
  Simulation simulation(checkpoint);
  simulation.advance({.steps = 3});
  const Checkpoint before = simulation.checkpoint();
  simulation.configure({.backend = Backend::cpu, .solver = "serial"});
  EXPECT_EQ(simulation.plan().solver->name, "serial");
  EXPECT_EQ(simulation.plan().softening, 0.01);
  simulation.configure(checkpoint.settings);
  EXPECT_EQ(simulation.bodies(), before.bodies);
  EXPECT_EQ(simulation.clock(), before.clock);
  simulation.advance({.steps = 3});
  EXPECT_EQ(state_hash(simulation.bodies()), hash_after(checkpoint, 6));
}

TEST_P(Stepping, ACollisionOfPointsNamesTheStepAndTheBody) {
  // Massless, so they coast, and meet exactly at the end of step 40.
  Bodies bodies;
  bodies.add(0, {0, 9, 0}, {});
  bodies.add(0, {-40.0 / 256, 0, 0}, {1, 0, 0});
  bodies.add(0, {40.0 / 256, 0, 0}, {-1, 0, 0});
  Simulation simulation(start(bodies, 0));
  EXPECT_THAT([&] { simulation.advance({.steps = 100}); },
              throws_with<RunError>("in step 40 the state of body 1 "));
}

TEST_P(Stepping, FramesAndSamplesShowTheCurrentState) {
  Simulation simulation(start(cluster(300), 0.01));
  simulation.advance({.steps = 2});
  std::vector<FramePoint> points(300);
  simulation.write_frame({.points = points.data(), .origin = {1, 0, 0}, .length = 2, .speed = 4});
  const std::vector<std::uint32_t> chosen{299, 5};
  std::vector<Vec3d> position(2);
  std::vector<Vec3d> velocity(2);
  simulation.engine().gather(chosen, position, velocity);

  const Bodies& bodies = simulation.bodies();
  EXPECT_EQ(position, (std::vector{bodies.position[299], bodies.position[5]}));
  EXPECT_EQ(velocity, (std::vector{bodies.velocity[299], bodies.velocity[5]}));
  EXPECT_NEAR(points[299].x, (bodies.position[299].x - 1) / 2, 1e-6);
  EXPECT_NEAR(points[299].speed, norm(bodies.velocity[299]) / 4, 1e-6);
}

INSTANTIATE_TEST_SUITE_P(, Stepping, testing::ValuesIn(all_variants()),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace nbody::test
