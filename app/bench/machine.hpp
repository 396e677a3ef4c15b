#pragma once

#include <string>
#include <vector>

#include "sim/hardware.hpp"

namespace nbody::bench {

// The most that a device did in a loop of nothing but multiply-adds, or of nothing but copying.
struct Peak {
  std::string backend;
  int device = 0;
  int threads = 0;  // Of the CPU.
  double single_flops = 0;
  double double_flops = 0;
  double bytes_per_second = 0;
};

// Where and with what a report was measured.
struct Machine {
  std::string host;
  std::string system;
  std::string date;  // UTC
  CpuInfo cpu;
  CudaInfo cuda;
  std::string driver;  // NVIDIA's own version, such as "580.82.07"; empty if unknown.
  std::string build;
  std::vector<Peak> peaks;

  // "NVIDIA H100 with Intel Xeon ...", for a plot's legend.
  [[nodiscard]] std::string label() const;
};

// Without the peaks.
Machine this_machine();

// The version, the compiler and the backends that are built in.
std::string describe_build();

// A line each on the CPU, the GPUs or why there are none, and the build.
std::string describe(const Machine& machine);

// "12.9" for 12090.
std::string cuda_version_text(int version);

}  // namespace nbody::bench
