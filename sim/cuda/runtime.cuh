#pragma once

// Owners for CUDA's handles, and error checking.

#include <cuda_runtime.h>

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

#include "sim/error.hpp"

namespace nbody::cuda {

inline void check(cudaError_t error) {
  if (error == cudaSuccess) return;
  cudaGetLastError();  // Or the next launch would report it again.
  if (error == cudaErrorMemoryAllocation) {
    throw HardwareError("the GPU ran out of memory: use fewer bodies, or close other GPU programs");
  }
  throw RunError(std::string("CUDA failed: ") + cudaGetErrorString(error) +
                 ". Check the card with nvidia-smi, or use --backend cpu");
}

template <auto kDestroy>
struct Destroy {
  void operator()(auto* handle) const { kDestroy(handle); }
};

template <class Handle, auto kDestroy>
using Owner = std::unique_ptr<std::remove_pointer_t<Handle>, Destroy<kDestroy>>;

using Stream = Owner<cudaStream_t, cudaStreamDestroy>;
using Event = Owner<cudaEvent_t, cudaEventDestroy>;
using GraphExec = Owner<cudaGraphExec_t, cudaGraphExecDestroy>;

inline Stream make_stream() {
  cudaStream_t stream = nullptr;
  check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  return Stream(stream);
}

inline Event make_event() {
  cudaEvent_t event = nullptr;
  check(cudaEventCreate(&event));
  return Event(event);
}

// A value in page-locked host memory, which a stream can write without the host waiting.
template <class T>
using Pinned = Owner<T*, cudaFreeHost>;

template <class T>
Pinned<T> make_pinned() {
  void* memory = nullptr;
  check(cudaMallocHost(&memory, sizeof(T)));
  return Pinned<T>(static_cast<T*>(memory));
}

inline double elapsed_ms(const Event& from, const Event& to) {
  float ms = 0;
  check(cudaEventElapsedTime(&ms, from.get(), to.get()));
  return ms;
}

// An attribute of the current device.
inline int device_attribute(cudaDeviceAttr attribute) {
  int device = 0;
  int value = 0;
  check(cudaGetDevice(&device));
  check(cudaDeviceGetAttribute(&value, attribute, device));
  return value;
}

// Copies between any two kinds of memory, in the stream's order.
template <class T>
void copy_async(T* to, const T* from, std::size_t count, cudaStream_t stream) {
  check(cudaMemcpyAsync(to, from, count * sizeof(T), cudaMemcpyDefault, stream));
}

// Uninitialised device memory.
template <class T>
class DeviceArray {
 public:
  DeviceArray() = default;
  explicit DeviceArray(std::size_t count) { reserve(count); }

  // Makes room for `count` items. What the array held is lost if it has to grow.
  void reserve(std::size_t count) {
    if (count <= size_) return;
    memory_.reset();
    size_ = 0;
    void* memory = nullptr;
    check(cudaMalloc(&memory, count * sizeof(T)));
    memory_.reset(static_cast<T*>(memory));
    size_ = count;
  }

  // The same, with some to spare for a size that changes a little from step to step.
  void grow_to(std::size_t count) {
    if (count > size_) reserve(count + count / 16);
  }

  [[nodiscard]] T* data() const { return memory_.get(); }
  [[nodiscard]] std::size_t size() const { return size_; }

  void fill_bytes(int byte, cudaStream_t stream) {
    check(cudaMemsetAsync(data(), byte, size_ * sizeof(T), stream));
  }

  // These return when the copy is done.
  void upload(std::span<const T> from, cudaStream_t stream) {
    reserve(from.size());
    copy_async(data(), from.data(), from.size(), stream);
    check(cudaStreamSynchronize(stream));
  }

  void download(std::span<T> to, cudaStream_t stream) const {
    copy_async(to.data(), data(), to.size(), stream);
    check(cudaStreamSynchronize(stream));
  }

  [[nodiscard]] std::vector<T> to_vector(std::size_t count, cudaStream_t stream) const {
    std::vector<T> host(count);
    download(host, stream);
    return host;
  }

 private:
  Owner<T*, cudaFree> memory_;
  std::size_t size_ = 0;
};

// Calls one of CUB's algorithms twice, as they ask: to size its scratch memory, and then to run.
template <class Algorithm>
void run_cub(DeviceArray<std::byte>& scratch, const Algorithm& algorithm) {
  std::size_t bytes = 0;
  check(algorithm(nullptr, bytes));
  scratch.grow_to(bytes);
  check(algorithm(scratch.data(), bytes));
}

inline constexpr unsigned kWarp = 32;
inline constexpr unsigned kAllLanes = 0xffffffff;
inline constexpr unsigned kThreads = 256;  // In a block of a plain pass over bodies.

__host__ __device__ constexpr unsigned divide_up(std::size_t count, std::size_t size) {
  return static_cast<unsigned>((count + size - 1) / size);
}

__device__ inline unsigned thread_index() { return blockIdx.x * blockDim.x + threadIdx.x; }

__device__ inline unsigned lane_index() { return threadIdx.x % kWarp; }

struct Grid {
  dim3 blocks;
  unsigned threads;
  cudaStream_t stream;
  std::size_t shared_bytes = 0;
};

// One thread for each of `count` items.
inline Grid grid_for(std::size_t count, cudaStream_t stream, unsigned threads = kThreads) {
  return {divide_up(count, threads), threads, stream};
}

template <class... Parameters, class... Arguments>
void launch(void (*kernel)(Parameters...), const Grid& grid, const Arguments&... arguments) {
  kernel<<<grid.blocks, grid.threads, grid.shared_bytes, grid.stream>>>(arguments...);
  check(cudaGetLastError());
}

// How many pairs the current device sums in about 50 ms. Longer work is cut into several launches,
// so that a display's watchdog never fires and a stop is answered quickly.
template <class Real>
double pairs_per_launch() {
  const double single = 4e8 * device_attribute(cudaDevAttrMultiProcessorCount);
  if (std::is_same_v<Real, float>) return single;
  return single / device_attribute(cudaDevAttrSingleToDoublePrecisionPerfRatio);
}

}  // namespace nbody::cuda
