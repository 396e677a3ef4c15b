// Every pair once, most of them on tensor cores. The bodies are sorted along Hilbert's curve, so
// that a run of them is compact. Well separated runs meet as matrix products in mixed precision;
// close or awkward ones, and all potentials, go through the symmetric solver's tiles.

#include "sim/cuda/curve.cuh"
#include "sim/cuda/ring.cuh"
#include "sim/cuda/tensor_tile.cuh"
#include "sim/cuda/warp.cuh"
#include "sim/cuda/warp_tile.cuh"

namespace nbody::cuda {
namespace {

constexpr unsigned kGroupSize = kTensorTile * kTilesPerGroup;
constexpr unsigned kLongestSlice = 64;  // In tiles.

// A warp measures one run of `size` bodies.
__global__ void measure(const PointMass<float>* bodies, unsigned count, unsigned size,
                        Extent* extents) {
  const unsigned first = blockIdx.x * size;
  Vec3f low = bodies[first].position;
  Vec3f high = low;
  float mass = 0;
  float heaviest = 0;
  for (unsigned i = first + lane_index(); i < first + size; i += kWarp) {
    low = low_corner(low, bodies[i].position);
    high = high_corner(high, bodies[i].position);
    mass += bodies[i].mass;
    heaviest = max_of(heaviest, bodies[i].mass);
  }
  for (int axis = 0; axis < 3; ++axis) {
    low[axis] = -warp_max(-low[axis]);
    high[axis] = warp_max(high[axis]);
  }
  mass = warp_sum(mass);
  heaviest = warp_max(heaviest);
  // The rounding of a few dominant bodies' weights would not average out.
  const bool awkward = first + size > count || mass < 16 * heaviest;
  const Vec3f half = (high - low) * 0.5F;
  if (lane_index() == 0)
    extents[blockIdx.x] = {low + half, awkward ? 0 : norm(half), half, heaviest};
}

struct Layout {
  Ring ring;
  const Extent* groups;
  const Extent* tiles;
};

template <bool kPotential>
__global__ void __launch_bounds__(kTensorTile, 3) tensor_kernel(Pass<float> pass, Layout layout) {
  using Close = WarpTargets<float, kTensorTile / kWarp, false, kPotential, 4>;
  __shared__ TensorGroup::Memory memory;
  __shared__ typename Close::Tile close_tiles[kTilesPerGroup];

  const Ring& ring = layout.ring;
  const unsigned begin = (pass.first_slice + blockIdx.y) * ring.tiles_per_slice;
  const unsigned end = min(begin + ring.tiles_per_slice, ring.reach(blockIdx.x));
  const unsigned warp = threadIdx.x / kWarp;
  const unsigned first_target = blockIdx.x * kGroupSize + warp * kTensorTile;
  const Extent group = layout.groups[blockIdx.x];

  // One thread plans each meeting of the slice, for all of them.
  __shared__ Meeting meetings[kLongestSlice];
  const unsigned ahead = begin + threadIdx.x;
  Meeting mine{};
  if (ahead < end) {
    const unsigned tile = ring.tile(blockIdx.x, ahead);
    if (!kPotential && ahead >= kTilesPerGroup) {
      mine = Meeting::between(group, layout.tiles[tile], pass.softening2);
    }
    mine.first_source = tile * kTensorTile;
    meetings[threadIdx.x] = mine;
  }

  if (!kPotential && __syncthreads_or(mine.on_tensor_cores())) {
    TensorGroup targets(pass, group, first_target);
    for (unsigned k = 0; begin + k < end; ++k) {
      if (meetings[k].on_tensor_cores()) targets.meet(meetings[k], memory);
    }
    targets.finish();
  }

  if (__syncthreads_or(ahead < end && !mine.on_tensor_cores())) {
    Close targets(pass, first_target);
    for (unsigned k = 0; begin + k < end; ++k) {
      if (meetings[k].on_tensor_cores()) continue;
      for (unsigned part = 0; part < kTensorTile; part += kWarp) {
        targets.meet(meetings[k].first_source + part, begin + k < kTilesPerGroup,
                     close_tiles[warp]);
      }
    }
    targets.finish();
  }
}

class Tensor final : public AllPairs<float> {
 public:
  explicit Tensor(const SolverSetup& setup)
      : Tensor(setup, Ring::of(setup.count, kTensorTile, kTilesPerGroup, kLongestSlice)) {}

  [[nodiscard]] bool replayable() const override {
    return false;
  }  // The sort waits for the device.

 private:
  Tensor(const SolverSetup& setup, const Ring& ring)
      : AllPairs(setup, ring.slices(), 4),
        ring_(ring),
        curve_(setup, CurveKind::hilbert),
        groups_(ring.groups),
        tiles_(std::size_t{ring.groups} * kTilesPerGroup) {}

  const std::uint32_t* pack_bodies(const ForceJob& job, PointMass<float>* bodies,
                                   Scaling* scaling) override {
    const auto count = static_cast<unsigned>(setup().count);
    cudaStream_t stream = setup().stream;
    job.begin(Phase::sort);
    curve_.sort(job);
    copy_async(bodies, curve_.bodies(), count, stream);
    copy_async(scaling, &curve_.scaling(), 1, stream);
    launch(measure, {ring_.groups, kWarp, stream}, bodies, count, kGroupSize, groups_.data());
    launch(measure, {ring_.groups * kTilesPerGroup, kWarp, stream}, bodies, count, kTensorTile,
           tiles_.data());
    job.begin(Phase::force);
    return curve_.original_indices();
  }

  void launch_pairs(const Pass<float>& pass, bool potential) override {
    launch(potential ? tensor_kernel<true> : tensor_kernel<false>,
           {{ring_.groups, pass.slices}, kTensorTile, setup().stream}, pass,
           Layout{ring_, groups_.data(), tiles_.data()});
  }

  Ring ring_;
  Curve<float> curve_;
  DeviceArray<Extent> groups_, tiles_;
};

}  // namespace

std::unique_ptr<Solver> make_tensor(const SolverSetup& setup) {
  return std::make_unique<Tensor>(setup);
}

}  // namespace nbody::cuda
