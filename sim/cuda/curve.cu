#include "sim/cuda/curve.cuh"

#include <cub/block/block_reduce.cuh>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_scan.cuh>

#include "sim/cuda/spread.cuh"

namespace nbody::cuda {
namespace {

template <class Real>
using Status = typename Curve<Real>::Status;

template <class Real>
__global__ void start(const Vec3d* position, unsigned count, Scaling scaling,
                      Status<Real>* status) {
  if constexpr (std::is_same_v<Real, float>) scaling.fit(measure_spread(position, count));
  if (threadIdx.x == 0) *status = {scaling, 0, 0};
}

template <class Real>
__global__ void pack(const double* mass, const Vec3d* position, unsigned count,
                     PointMass<Real>* packed, Status<Real>* status) {
  const unsigned i = thread_index();
  int exponent = 0;
  if (i < count) {
    const PointMass<Real> body = status->scaling.template pack<Real>(mass[i], position[i]);
    packed[i] = body;
    exponent = SortRound::exponent_above(body.position) - SortRound::kLeastExponent;
  }
  using Reduce = cub::BlockReduce<int, kThreads>;
  __shared__ typename Reduce::TempStorage storage;
  exponent = Reduce(storage).Reduce(exponent, [](int a, int b) { return max(a, b); });
  if (threadIdx.x == 0) atomicMax(&status->exponent, exponent);
}

template <class Real>
__device__ SortRound round_of(const Status<Real>* status, int number, CurveKind kind = {}) {
  return {status->exponent + SortRound::kLeastExponent, number, kind};
}

// After the first round, `keys` comes in holding the number of each body's run of ties.
template <class Real>
__global__ void make_keys(const PointMass<Real>* bodies, unsigned count, Status<Real>* status,
                          int number, CurveKind kind, std::uint64_t* keys, std::uint32_t* indices) {
  const unsigned i = thread_index();
  if (i >= count) return;
  const auto ties = static_cast<std::uint32_t>(number == 0 ? 0 : keys[i]);
  keys[i] = round_of<Real>(status, number, kind).key(bodies[i].position, ties);
  if (number == 0) indices[i] = i;
  if (i == 0) status->again = 0;
}

template <class Real>
__global__ void reorder(const PointMass<Real>* packed, const std::uint32_t* indices, unsigned count,
                        PointMass<Real>* sorted) {
  const unsigned i = thread_index();
  if (i < count) sorted[i] = packed[indices[i]];
}

template <class Real>
__global__ void measure_gaps(const std::uint64_t* keys, const PointMass<Real>* bodies,
                             unsigned count, Status<Real>* status, int number, Depth* depths) {
  const unsigned i = thread_index();
  if (i < count && round_of<Real>(status, number).measure_gap(keys, bodies, i, count, depths)) {
    status->again = 1;
  }
}

__global__ void mark_runs(const Depth* depths, unsigned count, std::uint64_t* starts_run) {
  const unsigned i = thread_index();
  if (i < count) starts_run[i] = depths[i] < SortRound::kTied ? 1 : 0;
}

}  // namespace

template <class Real>
Curve<Real>::Curve(const SolverSetup& setup, CurveKind kind)
    : setup_(setup),
      kind_(kind),
      count_(static_cast<std::uint32_t>(setup.count)),
      packed_(count_),
      sorted_(count_),
      depths_(count_) {
  for (auto& keys : keys_) keys.reserve(count_);
  for (auto& indices : indices_) indices.reserve(count_);
}

template <class Real>
void Curve<Real>::sort(const ForceJob& job) {
  launch(start<Real>, {1, 3 * kWarp, setup_.stream}, job.position, count_, setup_.scaling,
         status_.data());
  launch(pack<Real>, grid_for(count_, setup_.stream), job.mass, job.position, count_,
         packed_.data(), status_.data());
  sort_round(0);
  for (int number = 1; seen_->again != 0; ++number) {
    number_ties();
    sort_round(number);
  }
}

template <class Real>
void Curve<Real>::sort_round(int number) {
  const Grid grid = grid_for(count_, setup_.stream);
  cub::DoubleBuffer keys(keys_[current_].data(), keys_[1 - current_].data());
  cub::DoubleBuffer indices(indices_[current_].data(), indices_[1 - current_].data());
  launch(make_keys<Real>, grid, number == 0 ? packed_.data() : sorted_.data(), count_,
         status_.data(), number, kind_, keys.Current(), indices.Current());
  run_cub(scratch_, [&](void* scratch, std::size_t& bytes) {
    return cub::DeviceRadixSort::SortPairs(scratch, bytes, keys, indices, count_, 0, 64,
                                           grid.stream);
  });
  current_ ^= keys.selector;

  launch(reorder<Real>, grid, packed_.data(), indices.Current(), count_, sorted_.data());
  launch(measure_gaps<Real>, grid, keys.Current(), sorted_.data(), count_, status_.data(), number,
         depths_.data());
  status_.download({seen_.get(), 1}, grid.stream);
}

template <class Real>
void Curve<Real>::number_ties() {
  std::uint64_t* const keys = keys_[current_].data();
  launch(mark_runs, grid_for(count_, setup_.stream), depths_.data(), count_, keys);
  run_cub(scratch_, [&](void* scratch, std::size_t& bytes) {
    return cub::DeviceScan::InclusiveSum(scratch, bytes, keys, keys, count_, setup_.stream);
  });
}

template class Curve<float>;
template class Curve<double>;

}  // namespace nbody::cuda
