#pragma once

#include "sim/hardware.hpp"

namespace nbody::cuda {

CudaInfo find_devices();

// Why this build cannot run on a device that exists, with a remedy; nothing if it can.
std::optional<std::string> why_unusable(int device);

// The same for the tensor solver, on a usable device.
std::optional<std::string> why_no_tensor_cores(int device);

// The cause and the remedy of a cudaError_t met at start-up. `gpu` is the card, if one was found.
std::string explain(int error, const CudaInfo& info, const GpuInfo& gpu = {});

}  // namespace nbody::cuda
