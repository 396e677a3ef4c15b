// Each pair once. A block is one warp, and takes one slice of one group's meetings around the ring.

#include "sim/cuda/ring.cuh"
#include "sim/cuda/warp_tile.cuh"

namespace nbody::cuda {
namespace {

template <class Real, int kRows, bool kEqualMasses, bool kPotential>
__global__ void __launch_bounds__(kWarp, kRows * sizeof(Real) < 64 ? 12 : 8)
    symmetric_kernel(Pass<Real> pass, Ring ring) {
  using Targets = WarpTargets<Real, kRows, kEqualMasses, kPotential>;
  __shared__ typename Targets::Tile tile;

  const unsigned group = blockIdx.x;
  const unsigned begin = (pass.first_slice + blockIdx.y) * ring.tiles_per_slice;
  const unsigned end = min(begin + ring.tiles_per_slice, ring.reach(group));
  if (begin >= end) return;

  Targets targets(pass, group * Targets::kSize);
  for (unsigned ahead = begin; ahead < end; ++ahead) {
    targets.meet(ring.tile(group, ahead) * kWarp, ahead < kRows, tile);
  }
  targets.finish();
}

template <class Real, int kRows, bool kEqualMasses>
class Symmetric final : public AllPairs<Real> {
 public:
  explicit Symmetric(const SolverSetup& setup)
      : Symmetric(setup, Ring::of(setup.count, kWarp, kRows, 32)) {}

  [[nodiscard]] SolverLoad load() const override {
    // Each source of a meeting, and each target of a slice, is read once and added to once.
    const double visits =
        1.0 * kWarp * ring_.groups * ring_.reach(0) * (1 + 1.0 * kRows / ring_.tiles_per_slice);
    return this->load_of(symmetric_kernel<Real, kRows, kEqualMasses, false>, {1, kWarp},
                         {.both_bodies = true, .unit_masses = kEqualMasses}, visits, visits);
  }

 private:
  Symmetric(const SolverSetup& setup, const Ring& ring)
      : AllPairs<Real>(setup, ring.slices(), 2), ring_(ring) {}

  void launch_pairs(const Pass<Real>& pass, bool potential) override {
    launch(potential ? symmetric_kernel<Real, kRows, false, true>
                     : symmetric_kernel<Real, kRows, kEqualMasses, false>,
           {{ring_.groups, pass.slices}, kWarp, this->setup().stream}, pass, ring_);
  }

  Ring ring_;
};

// More rows spread a tile's reads and shuffles over more pairs, but leave fewer warps to share out.
template <class Real, bool kEqualMasses>
std::unique_ptr<Solver> make_with_rows(const SolverSetup& setup) {
  constexpr bool kSingle = sizeof(Real) == 4;
  constexpr int kMiddle = kSingle ? 8 : 4;
  constexpr int kMost = !kSingle ? 8 : kEqualMasses ? 12 : 16;
  if (setup.count <= 2048) return std::make_unique<Symmetric<Real, 2, kEqualMasses>>(setup);
  if (setup.count <= 40'000) return std::make_unique<Symmetric<Real, kMiddle, kEqualMasses>>(setup);
  return std::make_unique<Symmetric<Real, kMost, kEqualMasses>>(setup);
}

template <class Real>
std::unique_ptr<Solver> make_for_masses(const SolverSetup& setup) {
  return (setup.equal_masses ? make_with_rows<Real, true> : make_with_rows<Real, false>)(setup);
}

}  // namespace

std::unique_ptr<Solver> make_symmetric(const SolverSetup& setup) {
  return (setup.plan.precision == Precision::fp32 ? make_for_masses<float>
                                                  : make_for_masses<double>)(setup);
}

}  // namespace nbody::cuda
