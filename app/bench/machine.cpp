#include "app/bench/machine.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>
#include <sys/utsname.h>

#include <chrono>

#include "app/bench/gpu_monitor.hpp"

namespace nbody::bench {
namespace {

double gibibytes(std::uint64_t bytes) { return static_cast<double>(bytes) / (1 << 30); }

}  // namespace

std::string Machine::label() const {
  if (cuda.devices.empty()) return cpu.name;
  return fmt::format("{} with {}", cuda.devices.front().name, cpu.name);
}

Machine this_machine() {
  utsname names{};
  uname(&names);
  const auto now = std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
  return {.host = names.nodename,
          .system = fmt::format("{} {} {}", names.sysname, names.release, names.machine),
          .date = fmt::format("{:%FT%TZ}", now),
          .cpu = cpu_info(),
          .cuda = cuda_info(),
          .driver = nvidia_driver_version(),
          .build = describe_build()};
}

std::string describe_build() { return NBODY_BUILD; }

std::string cuda_version_text(int version) {
  return fmt::format("{}.{}", version / 1000, version % 1000 / 10);
}

std::string describe(const Machine& machine) {
  const CpuInfo& cpu = machine.cpu;
  std::string text = fmt::format("CPU     {}: {} threads, {}, {:.1f} GiB\n", cpu.name, cpu.threads,
                                 cpu.simd, gibibytes(cpu.memory_bytes));
  for (int device = 0; const GpuInfo& gpu : machine.cuda.devices) {
    text += fmt::format("GPU {:<3} {}: {} multiprocessors, capability {}.{}, {:.1f} GiB\n",
                        device++, gpu.name, gpu.multiprocessors, gpu.capability / 10,
                        gpu.capability % 10, gibibytes(gpu.memory_bytes));
  }
  if (machine.cuda.devices.empty()) {
    text += fmt::format("GPU     none: {}\n", machine.cuda.problem);
  } else {
    text += fmt::format("Driver  {}, for CUDA {}\n",
                        machine.driver.empty() ? "unknown" : machine.driver,
                        cuda_version_text(machine.cuda.driver_version));
  }
  return text + fmt::format("Build   {}\n", machine.build);
}

}  // namespace nbody::bench
