#include "app/bench/peak.hpp"
#include "sim/cuda/runtime.cuh"

namespace nbody::bench {
namespace {

constexpr int kChains = 8;  // Independent of each other, to hide the latency of a multiply-add.
constexpr int kUnrolled = 64;

template <class Real>
__global__ void multiply_add(Real* sums, Real half, int rounds) {
  Real chains[kChains];
  for (int k = 0; k < kChains; ++k) chains[k] = static_cast<Real>(threadIdx.x + k);
  for (int round = 0; round < rounds; ++round) {
#pragma unroll
    for (int k = 0; k < kChains * kUnrolled; ++k) {
      chains[k % kChains] = fma(chains[k % kChains], half, Real{1});
    }
  }
  Real sum = 0;
  for (const Real chain : chains) sum += chain;
  sums[cuda::thread_index()] = sum;
}

template <class Real>
double peak_flops(cudaStream_t stream, int rounds) {
  const std::size_t threads = 8192 * cuda::device_attribute(cudaDevAttrMultiProcessorCount);
  const cuda::DeviceArray<Real> sums(threads);
  return best_rate(60, [&] {
    cuda::launch(multiply_add<Real>, cuda::grid_for(threads, stream), sums.data(), Real{0.5},
                 rounds);
    cuda::check(cudaStreamSynchronize(stream));
    return 2.0 * kChains * kUnrolled * rounds * static_cast<double>(threads);
  });
}

double peak_bandwidth(cudaStream_t stream) {
  constexpr std::size_t kBytes = 128 << 20;  // Twice this is more than the caches hold.
  constexpr int kCopies = 16;
  cuda::DeviceArray<char> memory(2 * kBytes);
  memory.fill_bytes(1, stream);
  return best_rate(20, [&] {
    for (int k = 0; k < kCopies; ++k) {
      cuda::copy_async(memory.data(), memory.data() + kBytes, kBytes, stream);
    }
    cuda::check(cudaStreamSynchronize(stream));
    return 2.0 * kBytes * kCopies;
  });
}

}  // namespace

Peak measure_cuda_peak(int device) {
  cuda::check(cudaSetDevice(device));
  const cuda::Stream stream = cuda::make_stream();
  constexpr int kRounds = 256;  // About 5 ms on any card.
  const int double_cost = cuda::device_attribute(cudaDevAttrSingleToDoublePrecisionPerfRatio);
  return {.backend = "cuda",
          .device = device,
          .single_flops = peak_flops<float>(stream.get(), kRounds),
          .double_flops = peak_flops<double>(stream.get(), kRounds / double_cost),
          .bytes_per_second = peak_bandwidth(stream.get())};
}

}  // namespace nbody::bench
