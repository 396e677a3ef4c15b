#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>

#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <numeric>

#include "sim/analysis/summarize.hpp"
#include "sim/cuda/runtime.cuh"
#include "sim/timings.hpp"

namespace nbody::summary {
namespace {

using cuda::check;
using cuda::DeviceArray;
using Radii = std::remove_const_t<decltype(kLagrangianShares)>;

__global__ void write_ranks(RankOf rank, double* keys, std::uint64_t* weights) {
  const unsigned k = cuda::thread_index();
  if (k >= rank.set.count) return;
  const Ranked ranked = rank(k);
  keys[k] = ranked.key;
  weights[k] = ranked.weight;
}

// Each body looks whether it is the one that completes a share.
__global__ void pick_enclosing(const double* keys, const std::uint64_t* within, unsigned count,
                               Radii shares, double* picked) {
  const unsigned k = cuda::thread_index();
  if (k >= count) return;
  for (std::size_t s = 0; s < shares.size(); ++s) {
    const std::uint64_t wanted = enclosing_weight(shares[s], within[count - 1]);
    if (within[k] >= wanted && (k == 0 || within[k - 1] < wanted)) picked[s] = keys[k];
  }
}

class CudaMachine {
 public:
  CudaMachine(std::size_t bodies, cudaStream_t stream)
      : stream_(stream), keys_(2 * bodies), weights_(2 * bodies) {}

  Moments sum(const MomentsOf& term) {
    const auto terms =
        thrust::make_transform_iterator(thrust::counting_iterator<unsigned>(0), term);
    run([&](void* scratch, std::size_t& bytes) {
      return cub::DeviceReduce::Reduce(scratch, bytes, terms, moments_.data(), count_of(term.set),
                                       std::plus<>{}, Moments{}, stream_);
    });
    return moments_.to_vector(1, stream_).front();
  }

  double median(const RankOf& rank) {
    const double* keys = sort(rank).keys.Current();
    return std::midpoint(read(keys + (rank.set.count - 1) / 2), read(keys + rank.set.count / 2));
  }

  Radii enclosing(const RankOf& rank) {
    Sorted sorted = sort(rank);
    std::uint64_t* within = sorted.weights.Alternate();
    const unsigned count = count_of(rank.set);
    run([&](void* scratch, std::size_t& bytes) {
      return cub::DeviceScan::InclusiveSum(scratch, bytes, sorted.weights.Current(), within, count,
                                           stream_);
    });
    cuda::launch(pick_enclosing, cuda::grid_for(count, stream_), sorted.keys.Current(), within,
                 count, Radii{kLagrangianShares}, picked_.data());
    Radii radii{};
    picked_.download(radii, stream_);
    return radii;
  }

 private:
  struct Sorted {
    cub::DoubleBuffer<double> keys;
    cub::DoubleBuffer<std::uint64_t> weights;
  };

  static unsigned count_of(const Set& set) { return static_cast<unsigned>(set.count); }

  // CUB's algorithms are called twice: to ask how much scratch memory they need, and to work.
  template <class Algorithm>
  void run(Algorithm algorithm) {
    std::size_t bytes = 0;
    check(algorithm(nullptr, bytes));
    scratch_.reserve(bytes);
    check(algorithm(scratch_.data(), bytes));
  }

  Sorted sort(const RankOf& rank) {
    const unsigned count = count_of(rank.set);
    Sorted sorted{{keys_.data(), keys_.data() + count}, {weights_.data(), weights_.data() + count}};
    cuda::launch(write_ranks, cuda::grid_for(count, stream_), rank, keys_.data(), weights_.data());
    run([&](void* scratch, std::size_t& bytes) {
      return cub::DeviceRadixSort::SortPairs(scratch, bytes, sorted.keys, sorted.weights, count, 0,
                                             64, stream_);
    });
    return sorted;
  }

  double read(const double* on_device) {
    double value = 0;
    cuda::copy_async(&value, on_device, 1, stream_);
    check(cudaStreamSynchronize(stream_));
    return value;
  }

  cudaStream_t stream_;
  DeviceArray<double> keys_;  // Both halves of a sort's double buffer.
  DeviceArray<std::uint64_t> weights_;
  DeviceArray<Moments> moments_{1};
  DeviceArray<double> picked_{kLagrangianShares.size()};
  DeviceArray<std::byte> scratch_;
};

// Null on the device for an empty column.
template <class T>
DeviceArray<T> to_device(std::span<const T> column, cudaStream_t stream) {
  DeviceArray<T> array;
  if (!column.empty()) array.upload(column, stream);
  return array;
}

}  // namespace

Statistics on_cuda(const Bodies& bodies, std::span<const double> potential,
                   const Grouping& grouping, int device) {
  check(cudaSetDevice(device));
  const cuda::Stream stream = cuda::make_stream();

  const Stopwatch transfer;
  const auto mass = to_device<double>(bodies.mass, stream.get());
  const auto position = to_device<Vec3d>(bodies.position, stream.get());
  const auto velocity = to_device<Vec3d>(bodies.velocity, stream.get());
  const auto potentials = to_device(potential, stream.get());
  const auto members = to_device<std::uint32_t>(grouping.members, stream.get());
  const double transfer_ms = transfer.ms();

  const Stopwatch compute;
  CudaMachine machine(bodies.size(), stream.get());
  const Set all{.mass = mass.data(),
                .position = position.data(),
                .velocity = velocity.data(),
                .potential = potentials.data(),
                .count = bodies.size()};
  Statistics statistics = summarize_groups(machine, all, bodies, grouping, members.data());
  statistics.compute_ms = compute.ms();
  statistics.transfer_ms = transfer_ms;
  return statistics;
}

}  // namespace nbody::summary
