// What "auto" chooses, and what is refused.

#include "sim/cuda/devices.hpp"
#include "sim/error.hpp"
#include "sim/hardware.hpp"
#include "tests/solvers/solver_test.hpp"
#include "tests/support/errors.hpp"

#if NBODY_WITH_CUDA
#include <driver_types.h>
#endif

namespace nbody::test {
namespace {

using testing::Contains;
using testing::HasSubstr;

class PrecisionAudit : public SolverTest {
 protected:
  static void expect_double_needed(const Bodies& bodies, double softening) {
    Checkpoint checkpoint = start(bodies, softening);
    EXPECT_THAT([&] { Simulation{checkpoint}; }, throws_with<InputError>("--precision double"));
    checkpoint.settings.precision.reset();
    Simulation simulation(checkpoint);
    EXPECT_EQ(simulation.plan().precision, Precision::fp64);
    EXPECT_THAT(simulation.take_notes(), Contains(HasSubstr("double precision")));
    expect_verified(simulation);
  }
};

TEST_P(PrecisionAudit, TwoDistantClustersNeedDouble) {
  Bodies bodies = cluster(300);
  append(bodies, cluster(300, 2), {1e6, 0, 0});
  expect_double_needed(bodies, 0.01);
}

TEST_P(PrecisionAudit, OneTightBinaryAmongThousandsNeedsDouble) {
  Bodies bodies = cluster(3000);
  bodies.position[1234] = {1, 0, 0};
  bodies.position[2345] = {1 + 1e-6, 0, 0};
  expect_double_needed(bodies, 0);
}

TEST_P(PrecisionAudit, AnOutlierPastTheRangeOfFloatsNeedsDouble) {
  Bodies bodies = cluster(3000);
  bodies.position[1234] = {1e30, 0, 0};
  expect_double_needed(bodies, 0.01);
}

TEST_P(PrecisionAudit, ClustersThatDriftApartMoveToDoubleAtTheSameStepAfterAResume) {
  Bodies bodies = cluster(150);
  append(bodies, cluster(150, 2), {3, 0, 0});
  for (std::size_t i = 150; i < 300; ++i) bodies.velocity[i].x += 1e5;
  Checkpoint checkpoint = start(bodies, 0.05);
  checkpoint.settings.precision.reset();

  Simulation whole(checkpoint);
  EXPECT_EQ(whole.plan().precision, Precision::fp32);
  whole.advance({.steps = 600});
  EXPECT_EQ(whole.plan().precision, Precision::fp64);

  Simulation first(checkpoint);
  first.advance({.steps = 300});
  Simulation second(first.checkpoint());
  second.advance({.steps = 300});
  EXPECT_EQ(state_hash(second.bodies()), state_hash(whole.bodies()));
}

std::vector<Variant> in_single() {
  std::vector<Variant> list = all_variants();
  std::erase_if(list,
                [](const Variant& v) { return v.precision == Precision::fp64 || v.solver->mixed; });
  return list;
}

INSTANTIATE_TEST_SUITE_P(, PrecisionAudit, testing::ValuesIn(in_single()),
                         testing::PrintToStringParamName());

Plan plan_for(std::size_t count, const Settings& settings) {
  std::vector<std::string> notes;
  return make_plan({.bodies = cluster(count), .settings = settings}, notes);
}

TEST(Choice, FewBodiesAreExactInDoubleOnTheCpu) {
  const Plan plan = plan_for(256, {});
  EXPECT_EQ(plan.solver->backend, Backend::cpu);
  EXPECT_TRUE(plan.solver->exact());
  EXPECT_EQ(plan.precision, Precision::fp64);
}

TEST(Choice, ManyBodiesGetTheFastestSolverThatMeetsTheAccuracy) {
  EXPECT_EQ(plan_for(5000, {.backend = Backend::cpu}).solver->name, "simd");
  EXPECT_EQ(plan_for(20'000, {.backend = Backend::cpu}).solver->name, "fmm");
  EXPECT_EQ(plan_for(20'000, {.backend = Backend::cpu, .accuracy = 1e-5}).solver->name, "simd");
  const Plan fine = plan_for(200'000, {.backend = Backend::cpu, .accuracy = 1e-8});
  EXPECT_TRUE(fine.solver->exact());
  EXPECT_EQ(fine.precision, Precision::fp64);
}

TEST(Choice, OnlyAutoFallsBackAndItSaysWhy) {
  EXPECT_THAT([] { plan_for(1000, {.backend = Backend::cuda, .device = 99}); },
              throws_with<HardwareError>("the cuda backend is unavailable"));
  EXPECT_THROW(plan_for(1000, {.solver = "tiled", .device = 99}), HardwareError);
  Simulation simulation({.bodies = cluster(1000), .settings = {.device = 99}});
  EXPECT_EQ(simulation.plan().solver->backend, Backend::cpu);
  EXPECT_THAT(simulation.take_notes(), Contains(HasSubstr("Using the CPU")));
}

TEST(Choice, BadSettingsAreNamed) {
  const auto expect_refused = [](const Settings& settings, const std::string& words) {
    EXPECT_THAT([&] { plan_for(10, settings); }, throws_with<InputError>(words));
  };
  expect_refused({.solver = "magic"}, "there is no solver 'magic': choose auto, serial, simd");
  expect_refused({.backend = Backend::cpu, .solver = "tiled"}, "no solver 'tiled' on cpu");
  expect_refused({.dt = std::nan("")}, "--dt");
  expect_refused({.solver = "fmm", .accuracy = 1e-9}, "fmm keeps an accuracy of 1e-06 at best");
  expect_refused({.softening = -1}, "--softening");
  expect_refused({.block_size = 100}, "--block-size");
  expect_refused({.precision = Precision::fp32, .accuracy = 1e-8, .integrator = "leapfrog"},
                 "single precision cannot keep");
}

TEST(Hardware, TooLittleMemoryNamesACountThatFits) {
  EXPECT_THAT([] { require_memory("GPU", 4'000'000'000, 1'000'000'000, 2'000'000); },
              throws_with<HardwareError>("need 4.00 GB of GPU memory and 1.00 GB are free: use at "
                                         "most about 4.5e+05 bodies"));
  EXPECT_THROW(Bodies{}.resize((std::uint64_t{1} << 32) + 5), InputError);
}

#if NBODY_WITH_CUDA
TEST(Hardware, StartUpFailuresNameTheirCauseAndARemedy) {
  const CudaInfo old{.driver_version = 11040, .runtime_version = 12090};
  EXPECT_THAT(cuda::explain(cudaErrorInsufficientDriver, {}), HasSubstr("install its driver"));
  EXPECT_THAT(cuda::explain(cudaErrorInsufficientDriver, old),
              HasSubstr("runs CUDA 11.4 and this build uses 12.9. Update the driver"));
  EXPECT_THAT(cuda::explain(cudaErrorNoKernelImageForDevice, old, {"GTX 1060", 61}),
              AllOf(HasSubstr("GTX 1060"), HasSubstr("ARCHITECTURES=61")));
}
#endif

}  // namespace
}  // namespace nbody::test
