// The serial solver's outer loop, handed to the GPU: one thread for each body. Every thread reads
// every other body from global memory by itself.

#include "sim/cuda/all_pairs.cuh"

namespace nbody::cuda {
namespace {

constexpr unsigned kSourcesPerSlice = 1024;

template <class Real, bool kPotential>
__global__ void naive_kernel(Pass<Real> pass) {
  const unsigned i = thread_index();
  if (i >= pass.count) return;
  const Vec3<Real> target = pass.bodies[i].position;
  const unsigned begin = pass.first_slice * kSourcesPerSlice;
  const unsigned end = min(pass.count, begin + pass.slices * kSourcesPerSlice);

  Field<Real> field;
  for (unsigned j = begin; j < end; ++j) {
    if (j == i) continue;
    const PointMass<Real> source = pass.bodies[j];
    field.template pull<kPotential>(pair_of(target, source.position, pass.softening2), source.mass);
  }
  pass.sums.template add<kPotential>(i, field);
}

template <class Real>
class Naive final : public AllPairs<Real> {
 public:
  explicit Naive(const SolverSetup& setup)
      : AllPairs<Real>(setup, divide_up(setup.count, kSourcesPerSlice)) {}

  [[nodiscard]] SolverLoad load() const override {
    const SolverSetup& setup = this->setup();
    const double n = setup.count;
    return this->load_of(naive_kernel<Real, false>, grid_for(1, nullptr, setup.plan.block_size), {},
                         n * n, n);
  }

 private:
  void launch_pairs(const Pass<Real>& pass, bool potential) override {
    const SolverSetup& setup = this->setup();
    launch(potential ? naive_kernel<Real, true> : naive_kernel<Real, false>,
           grid_for(pass.count, setup.stream, setup.plan.block_size), pass);
  }
};

}  // namespace

std::unique_ptr<Solver> make_naive(const SolverSetup& setup) {
  return make_in_precision<Naive>(setup);
}

}  // namespace nbody::cuda
