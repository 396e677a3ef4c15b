#include "sim/solver.hpp"

#include <algorithm>

namespace nbody {

SolverSetup::SolverSetup(std::span<const double> masses, const Plan& chosen,
                         CUstream_st* cuda_stream)
    : plan(chosen), count(masses.size()), stream(cuda_stream) {
  const auto [lightest, heaviest] = std::ranges::minmax(masses);
  equal_masses = lightest == heaviest;
  scaling = {.G = plan.G, .softening = plan.softening, .heaviest = heaviest};
  if (plan.precision == Precision::fp32) scaling.fit_softening();
}

}  // namespace nbody
