// A block's threads all need the same sources, so each fetches one of them into shared memory and
// all use the whole tile. A thread keeps several targets in registers, so that each read of the
// tile serves several pairs. Column x of the grid takes some targets, and row y a slice of sources.

#include <algorithm>

#include "sim/cuda/all_pairs.cuh"

namespace nbody::cuda {
namespace {

// More would not fit the registers of a block of 1,024 threads.
template <class Real>
constexpr unsigned kTargets = sizeof(Real) == 4 ? 4 : 2;

// `own` is the place in the tile of the thread's first target, if it is there.
template <bool kPotential, bool kOwnTile, class Real, unsigned kCount>
__device__ void pull_by_tile(const PointMass<Real>* tile, const Vec3<Real> (&targets)[kCount],
                             Field<Real> (&fields)[kCount], Real softening2, unsigned own) {
#pragma unroll 8
  for (unsigned k = 0; k < blockDim.x; ++k) {
    const PointMass<Real> source = tile[k];
#pragma unroll
    for (unsigned t = 0; t < kCount; ++t) {
      if (kOwnTile && k == own + t) continue;  // A body does not pull itself.
      const Pair<Real> pair = pair_of(targets[t], source.position, softening2);
      fields[t].template pull<kPotential>(pair, source.mass);
    }
  }
}

template <class Real, bool kPotential>
__global__ void __launch_bounds__(1024) tiled_kernel(Pass<Real> pass, unsigned slice_size) {
  extern __shared__ PointMass<double> shared_memory[];  // NOLINT(*-non-const-global-variables)
  auto* const tile = reinterpret_cast<PointMass<Real>*>(shared_memory);

  constexpr unsigned kCount = kTargets<Real>;
  const unsigned first_target = thread_index() * kCount;
  Vec3<Real> targets[kCount];
  Field<Real> fields[kCount];
  for (unsigned t = 0; t < kCount; ++t) targets[t] = pass.bodies[first_target + t].position;

  const Real softening2 = pass.softening2;
  const unsigned begin = (pass.first_slice + blockIdx.y) * slice_size;
  const unsigned end = min(pass.count, begin + slice_size);
  for (unsigned first = begin; first < end; first += blockDim.x) {
    tile[threadIdx.x] = pass.bodies[first + threadIdx.x];
    __syncthreads();  // The tile is full.
    if (first / (blockDim.x * kCount) == blockIdx.x) {
      pull_by_tile<kPotential, true>(tile, targets, fields, softening2, first_target - first);
    } else {
      pull_by_tile<kPotential, false>(tile, targets, fields, softening2, 0);
    }
    __syncthreads();  // Every thread is done with it.
  }
#pragma unroll
  for (unsigned t = 0; t < kCount; ++t) {
    pass.sums.template add<kPotential>(first_target + t, fields[t]);
  }
}

// Whole tiles: few, to give a small system enough blocks, and never so many that a sum loses
// digits.
unsigned slice_size(const SolverSetup& setup) {
  const unsigned wanted = std::clamp<std::size_t>(setup.count / 128, 1, 4096);
  return divide_up(wanted, setup.plan.block_size) * setup.plan.block_size;
}

template <class Real>
class Tiled final : public AllPairs<Real> {
 public:
  explicit Tiled(const SolverSetup& setup)
      : AllPairs<Real>(setup, divide_up(setup.count, slice_size(setup))) {}

  [[nodiscard]] SolverLoad load() const override {
    const SolverSetup& setup = this->setup();
    const unsigned threads = setup.plan.block_size;
    const double n = setup.count;
    const double slices = divide_up(setup.count, slice_size(setup));
    const double columns = divide_up(setup.count, threads * kTargets<Real>);
    return this->load_of(tiled_kernel<Real, false>,
                         {1, threads, nullptr, threads * sizeof(PointMass<Real>)}, {},
                         n * (columns + slices), n * slices);
  }

 private:
  void launch_pairs(const Pass<Real>& pass, bool potential) override {
    const SolverSetup& setup = this->setup();
    const unsigned threads = setup.plan.block_size;
    const Grid grid{{divide_up(pass.count, threads * kTargets<Real>), pass.slices},
                    threads,
                    setup.stream,
                    threads * sizeof(PointMass<Real>)};
    launch(potential ? tiled_kernel<Real, true> : tiled_kernel<Real, false>, grid, pass,
           slice_size(setup));
  }
};

}  // namespace

std::unique_ptr<Solver> make_tiled(const SolverSetup& setup) {
  return make_in_precision<Tiled>(setup);
}

}  // namespace nbody::cuda
