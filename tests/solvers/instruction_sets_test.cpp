// The SIMD solvers on each instruction set that this processor has, not only on its best.

#include "sim/cpu/simd_targets.hpp"

#include <hwy/targets.h>

#include "tests/solvers/solver_test.hpp"

namespace nbody::test {
namespace {

using InstructionSets = SolverTest;

TEST_P(InstructionSets, AllGiveVerifiedForces) {
  Bodies bodies = cluster(3001);
  bodies.mass.back() = 0.01;
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    Simulation simulation(start(bodies, 0));
    expect_verified(simulation);
  }
  hwy::SetSupportedTargetsForTest(0);
}

INSTANTIATE_TEST_SUITE_P(, InstructionSets, testing::ValuesIn(variants([](const SolverInfo& row) {
                           return row.backend == Backend::cpu && row.name != "serial";
                         })),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace nbody::test
