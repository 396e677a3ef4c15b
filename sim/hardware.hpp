#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sim/settings.hpp"

namespace nbody {

struct CpuInfo {
  std::string name;
  std::string simd;  // The instruction set that the SIMD solvers use, such as "AVX2".
  int threads = 1;
  std::uint64_t memory_bytes = 0;
};

struct GpuInfo {
  std::string name;
  int capability = 0;  // 90 for compute capability 9.0.
  int multiprocessors = 0;
  std::uint64_t memory_bytes = 0;
  std::string pci_bus_id;
};

struct CudaInfo {
  std::vector<GpuInfo> devices;
  int driver_version = 0;  // As CUDA counts: 12090 is 12.9. 0 if there is no driver.
  int runtime_version = 0;
  std::string problem;  // Why there are no devices, with a remedy.
};

struct OpenClDevice {
  std::string name;
  std::string driver;
  bool gpu = false;
  bool has_double = false;
  int compute_units = 0;
  int most_block_size = 0;
  std::uint64_t memory_bytes = 0;
  std::uint64_t most_buffer_bytes = 0;
};

struct OpenClInfo {
  std::vector<OpenClDevice> devices;  // GPUs first.
  std::string problem;                // Why there are none, with a remedy.
};

CpuInfo cpu_info();

// The first call loads every OpenCL driver, so a run on another backend never makes it.
const OpenClInfo& opencl_info();
bool has_opencl_gpu();

// The first call starts the CUDA driver, which can take a second.
const CudaInfo& cuda_info();

// Why the backend cannot run on that device, with a remedy; nothing if it can.
std::optional<std::string> why_unavailable(Backend backend, int device = 0);

// Throws HardwareError, with the number of bodies that would fit, if `needed` is over `free`.
void require_memory(std::string_view where, std::uint64_t needed, std::uint64_t free,
                    std::uint64_t bodies);

// Throws HardwareError if the host cannot give `bytes` more memory for this many bodies.
void require_host_memory(std::uint64_t bytes, std::uint64_t bodies);

}  // namespace nbody
