#include "sim/opencl/devices.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <mutex>

#include "sim/error.hpp"
#include "sim/opencl/runtime.hpp"

namespace nbody::opencl {
namespace {

bool is_gpu(const cl::Device& device) {
  return (device.getInfo<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_GPU) != 0;
}

// OpenCL reports that it has none of something as an error.
template <class T, class List>
cl::vector<T> any_of(List list) {
  cl::vector<T> found;
  try {
    list(&found);
  } catch (const cl::Error&) {
    return {};
  }
  return found;
}

struct Contexts {
  std::mutex mutex;
  std::map<int, cl::Context> by_device;
};

// Never destroyed, since a driver may shut down before the program's static objects do.
Contexts& contexts() {
  static auto* const kept = new Contexts;
  return *kept;
}

}  // namespace

std::vector<cl::Device> list_devices() {
  std::vector<cl::Device> all;
  for (const auto& platform : any_of<cl::Platform>([](auto* out) { cl::Platform::get(out); })) {
    const auto own =
        any_of<cl::Device>([&](auto* out) { platform.getDevices(CL_DEVICE_TYPE_ALL, out); });
    all.insert(all.end(), own.begin(), own.end());
  }
  std::ranges::stable_partition(all, is_gpu);
  return all;
}

cl::Context kept_context(int device) {
  const std::scoped_lock lock(contexts().mutex);
  cl::Context& kept = contexts().by_device[device];
  if (kept() == nullptr) kept = cl::Context(list_devices().at(device));
  return kept;
}

void fail(const cl::Error& error) {
  const std::scoped_lock lock(contexts().mutex);
  contexts().by_device.clear();
  if (error.err() == CL_MEM_OBJECT_ALLOCATION_FAILURE || error.err() == CL_OUT_OF_HOST_MEMORY) {
    throw HardwareError("the OpenCL device ran out of memory: use fewer bodies");
  }
  throw RunError(
      fmt::format("OpenCL failed in {} with error {}: try a smaller --block-size, another --device "
                  "or --backend cpu",
                  error.what(), error.err()));
}

OpenClInfo find_devices() try {
  OpenClInfo info;
  for (const cl::Device& device : list_devices()) {
    info.devices.push_back(
        {.name = device.getInfo<CL_DEVICE_NAME>(),
         .driver = cl::Platform(device.getInfo<CL_DEVICE_PLATFORM>()).getInfo<CL_PLATFORM_NAME>(),
         .gpu = is_gpu(device),
         .has_double = device.getInfo<CL_DEVICE_DOUBLE_FP_CONFIG>() != 0,
         .compute_units = static_cast<int>(device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>()),
         .most_block_size = static_cast<int>(device.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>()),
         .memory_bytes = device.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>(),
         .most_buffer_bytes = device.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>()});
  }
  if (info.devices.empty()) {
    info.problem =
        "no OpenCL driver has a device here. Install the one for your graphics, such as "
        "intel-opencl-icd or mesa-opencl-icd, or pocl-opencl-icd to run on the CPU";
  }
  return info;
} catch (const cl::Error& error) {
  return {.problem = fmt::format("an OpenCL driver failed in {} with error {}: reinstall it",
                                 error.what(), error.err())};
}

}  // namespace nbody::opencl
