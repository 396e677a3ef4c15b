#include "sim/cuda/diagnostics.cuh"

#include <algorithm>
#include <cub/block/block_reduce.cuh>
#include <functional>
#include <numeric>

#include "sim/cuda/gpu_root.cuh"

namespace nbody::cuda {
namespace {

constexpr unsigned kMostBlocks = 512;

// Thread 0 gets the sum of the block's values.
template <class T>
__device__ T block_sum(const T& value) {
  using Reduce = cub::BlockReduce<T, kThreads>;
  __shared__ typename Reduce::TempStorage storage;
  return Reduce(storage).Reduce(value, std::plus<T>{});
}

__global__ void pick(StateView state, const std::uint32_t* sample, unsigned count, Vec3d* out) {
  const unsigned k = thread_index();
  if (k >= count) return;
  out[k] = state.position[sample[k]];
  out[count + k] = state.velocity[sample[k]];
}

__global__ void sum_totals(StateView state, const double* potential, Totals* parts) {
  Totals sum;
  for (unsigned i = thread_index(); i < state.count; i += gridDim.x * blockDim.x) {
    sum = sum + Totals::of(state.mass[i], state.position[i], state.velocity[i], potential[i]);
  }
  sum = block_sum(sum);
  if (threadIdx.x == 0) parts[blockIdx.x] = sum;
}

// Each block adds the pull of the sources from `begin` to `end` on one body of the sample.
__global__ void sum_exactly(StateView state, const std::uint32_t* sample, unsigned begin,
                            unsigned end, Scaling law, ForceSample* out) {
  const unsigned i = sample[blockIdx.x];
  const Vec3d here = state.position[i];
  ExactForce sum;
  for (unsigned j = begin + threadIdx.x; j < end; j += blockDim.x) {
    if (j == i) continue;
    sum = sum + ExactForce::of<GpuRoot<double>>(law.G * state.mass[j], state.position[j] - here,
                                                law.softening);
  }
  sum = block_sum(sum);
  if (threadIdx.x == 0) out[blockIdx.x] = {state.acceleration[i], out[blockIdx.x].exact + sum};
}

}  // namespace

void Diagnostics::gather(std::span<const std::uint32_t> bodies, std::span<Vec3d> position,
                         std::span<Vec3d> velocity) {
  const auto count = static_cast<unsigned>(bodies.size());
  if (count == 0) return;
  sample_.upload(bodies, stream_);
  gathered_.reserve(2 * bodies.size());
  launch(pick, grid_for(count, stream_), state_, sample_.data(), count, gathered_.data());
  copy_async(velocity.data(), gathered_.data() + count, count, stream_);
  gathered_.download(position.first(count), stream_);
}

Totals Diagnostics::totals(const double* potential) {
  const unsigned blocks = std::min(kMostBlocks, divide_up(state_.count, kThreads));
  totals_.reserve(blocks);
  launch(sum_totals, {blocks, kThreads, stream_}, state_, potential, totals_.data());
  const std::vector<Totals> parts = totals_.to_vector(blocks, stream_);
  return std::accumulate(parts.begin(), parts.end(), Totals{});
}

std::vector<ForceSample> Diagnostics::sample_forces(std::span<const std::uint32_t> bodies, double G,
                                                    double softening) {
  if (bodies.empty()) return {};
  sample_.upload(bodies, stream_);
  forces_.reserve(bodies.size());
  forces_.fill_bytes(0, stream_);
  const auto blocks = static_cast<unsigned>(bodies.size());
  // These pairs come from global memory, and cost several times a solver's.
  const auto slice = static_cast<unsigned>(
      std::clamp<double>(pairs_per_launch<double>() / 8 / blocks, kThreads, 1 << 20));
  for (unsigned begin = 0; begin < state_.count; begin += slice) {
    launch(sum_exactly, {blocks, kThreads, stream_}, state_, sample_.data(), begin,
           std::min(state_.count, begin + slice), Scaling{G, softening}, forces_.data());
  }
  return forces_.to_vector(blocks, stream_);
}

}  // namespace nbody::cuda
