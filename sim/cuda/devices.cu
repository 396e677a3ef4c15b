#include "sim/cuda/devices.hpp"

#include <array>

#include "sim/cuda/runtime.cuh"

namespace nbody::cuda {
namespace {

// Asking about this kernel shows whether the build holds code that a card can run.
__global__ void probe() {}

std::string version(int number) {
  return std::to_string(number / 1000) + "." + std::to_string(number % 1000 / 10);
}

GpuInfo describe(int device) {
  cudaDeviceProp properties{};
  check(cudaGetDeviceProperties(&properties, device));
  std::array<char, 32> bus{};
  check(cudaDeviceGetPCIBusId(bus.data(), static_cast<int>(bus.size()), device));
  return {.name = properties.name,
          .capability = 10 * properties.major + properties.minor,
          .multiprocessors = properties.multiProcessorCount,
          .memory_bytes = properties.totalGlobalMem,
          .pci_bus_id = bus.data()};
}

}  // namespace

std::string explain(int error, const CudaInfo& info, const GpuInfo& gpu) {
  if (info.driver_version == 0 || error == cudaErrorStubLibrary) {
    return "no NVIDIA driver is installed. If this machine has an NVIDIA card, install its driver";
  }
  switch (error) {
    case cudaErrorNoDevice:
      return "the NVIDIA driver finds no card. Check nvidia-smi and CUDA_VISIBLE_DEVICES";
    case cudaErrorInsufficientDriver:
    case cudaErrorCallRequiresNewerDriver:
    case cudaErrorUnsupportedPtxVersion:
      return "the NVIDIA driver is too old: it runs CUDA " + version(info.driver_version) +
             " and this build uses " + version(info.runtime_version) + ". Update the driver";
    case cudaErrorNoKernelImageForDevice:
    case cudaErrorInvalidDeviceFunction:
      return "this build has no code for the " + gpu.name +
             ": the card is too old for it, or of another family. Rebuild with "
             "-DCMAKE_CUDA_ARCHITECTURES=" +
             std::to_string(gpu.capability) + " (60 or more)";
    default:
      return std::string("CUDA does not start: ") +
             cudaGetErrorString(static_cast<cudaError_t>(error)) +
             ". Check nvidia-smi; after a driver update, restart the machine";
  }
}

CudaInfo find_devices() {
  CudaInfo info{.runtime_version = CUDART_VERSION};
  cudaDriverGetVersion(&info.driver_version);
  int count = 0;
  if (const cudaError_t error = cudaGetDeviceCount(&count); error != cudaSuccess) {
    info.problem = explain(error, info);
    return info;
  }
  for (int device = 0; device < count; ++device) info.devices.push_back(describe(device));
  return info;
}

std::optional<std::string> why_no_tensor_cores(int device) {
  constexpr int kNeeded = 80;
  const GpuInfo& gpu = cuda_info().devices.at(device);
  if (gpu.capability < kNeeded) {
    return "the " + gpu.name +
           " lacks the matrix instructions of compute capability 8.0. Use symmetric";
  }
  cudaFuncAttributes attributes{};
  check(cudaSetDevice(device));
  check(cudaFuncGetAttributes(&attributes, probe));
  if (attributes.ptxVersion >= kNeeded) return std::nullopt;
  return "this build is for cards without tensor cores. Rebuild with -DCMAKE_CUDA_ARCHITECTURES=" +
         std::to_string(gpu.capability);
}

std::optional<std::string> why_unusable(int device) {
  cudaFuncAttributes attributes{};
  cudaError_t error = cudaSetDevice(device);
  if (error == cudaSuccess) error = cudaFuncGetAttributes(&attributes, probe);
  if (error == cudaSuccess) return std::nullopt;
  cudaGetLastError();
  return explain(error, cuda_info(), cuda_info().devices.at(device));
}

}  // namespace nbody::cuda
