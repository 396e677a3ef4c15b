// Each pair once. The bodies are cut into groups that stand in a ring, and each group meets itself
// and the half of the ring ahead of it. A block is one warp, and takes one slice of one group's
// meetings.

#include <algorithm>

#include "sim/cuda/warp_tile.cuh"

namespace nbody::cuda {
namespace {

// What fits the registers.
template <class Real>
constexpr unsigned kMostRows = sizeof(Real) == 4 ? 16 : 8;

// The shape of the work. It depends on the number of bodies alone, so every card sums alike.
struct Ring {
  unsigned rows;  // Targets in each lane, and so tiles in a group.
  unsigned groups;
  unsigned tiles_per_slice;

  // The tiles that a group meets. Of two groups that stand opposite, the first does the work.
  [[nodiscard]] __host__ __device__ unsigned reach(unsigned group) const {
    return rows * (groups / 2 + (groups % 2 == 1 || group < groups / 2 ? 1 : 0));
  }
};

// More rows spread a tile's reads and shuffles over more pairs, but leave fewer warps.
template <class Real>
Ring make_ring(std::size_t count) {
  Ring ring{.rows = count <= 2048 ? 2 : count <= 32768 ? kMostRows<Real> / 2 : kMostRows<Real>};
  ring.groups = divide_up(count, ring.rows * kWarp);
  // Enough warps to fill a large card several times, and sums short enough to keep their digits.
  const std::size_t meetings = std::size_t{ring.groups} * ring.reach(0);
  ring.tiles_per_slice = static_cast<unsigned>(std::clamp<std::size_t>(meetings / 4096, 1, 32));
  return ring;
}

template <class Real, int kRows, bool kEqualMasses, bool kPotential>
__global__ void __launch_bounds__(kWarp) symmetric_kernel(Pass<Real> pass, Ring ring) {
  using Targets = WarpTargets<Real, kRows, kEqualMasses, kPotential>;
  __shared__ typename Targets::Tile tile;

  const unsigned group = blockIdx.x;
  const unsigned begin = (pass.first_slice + blockIdx.y) * ring.tiles_per_slice;
  const unsigned end = min(begin + ring.tiles_per_slice, ring.reach(group));
  if (begin >= end) return;

  Targets targets(pass, group * Targets::kSize);
  const unsigned all_tiles = ring.groups * kRows;
  for (unsigned ahead = begin; ahead < end; ++ahead) {
    const unsigned place = group * kRows + ahead;
    const unsigned first_source = (place < all_tiles ? place : place - all_tiles) * kWarp;
    if (ahead < kRows) {
      targets.template meet<true>(first_source, tile);
    } else {
      targets.template meet<false>(first_source, tile);
    }
  }
  targets.finish();
}

template <class Real>
class Symmetric final : public AllPairs<Real> {
 public:
  explicit Symmetric(const SolverSetup& setup) : Symmetric(setup, make_ring<Real>(setup.count)) {}

 private:
  Symmetric(const SolverSetup& setup, const Ring& ring)
      : AllPairs<Real>(setup, divide_up(ring.reach(0), ring.tiles_per_slice)), ring_(ring) {}

  template <int kRows>
  auto kernel(bool potential) const {
    if (potential) return symmetric_kernel<Real, kRows, false, true>;
    if (this->setup().equal_masses) return symmetric_kernel<Real, kRows, true, false>;
    return symmetric_kernel<Real, kRows, false, false>;
  }

  void launch_pairs(const Pass<Real>& pass, bool potential) override {
    const Grid grid{{ring_.groups, pass.slices}, kWarp, this->setup().stream};
    launch(ring_.rows == 2                 ? kernel<2>(potential)
           : ring_.rows == kMostRows<Real> ? kernel<kMostRows<Real>>(potential)
                                           : kernel<kMostRows<Real> / 2>(potential),
           grid, pass, ring_);
  }

  Ring ring_;
};

}  // namespace

std::unique_ptr<Solver> make_symmetric(const SolverSetup& setup) {
  return make_in_precision<Symmetric>(setup);
}

}  // namespace nbody::cuda
