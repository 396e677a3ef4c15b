#include "sim/engine.hpp"

#include "sim/cpu/engine.hpp"
#include "sim/cuda/engine.hpp"
#include "sim/plan.hpp"

namespace nbody {

std::unique_ptr<Engine> make_engine(const Bodies& bodies, const Plan& plan) {
#if NBODY_WITH_CUDA
  if (plan.solver->backend == Backend::cuda) return cuda::make_engine(bodies, plan);
#endif
  return cpu::make_engine(bodies, plan);
}

}  // namespace nbody
