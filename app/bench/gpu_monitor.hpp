#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace nbody::bench {

// A GPU under load. What the driver does not tell is empty.
struct GpuHealth {
  std::optional<double> watts;                         // The mean.
  std::optional<double> clock_mhz;                     // The lowest.
  std::optional<double> memory_clock_mhz;              // The lowest.
  std::optional<double> celsius;                       // The highest.
  std::optional<std::vector<std::string>> throttling;  // Every reason that was seen.
};

// Watches a GPU through NVML, from construction on. NVML comes with the driver and may be absent,
// so it is opened at run time.
class GpuMonitor {
 public:
  // With an empty ID, as for the CPU, nothing is known.
  explicit GpuMonitor(const std::string& pci_bus_id);
  ~GpuMonitor();
  GpuMonitor(const GpuMonitor&) = delete;
  GpuMonitor& operator=(const GpuMonitor&) = delete;

  // Stops watching.
  GpuHealth finish();

 private:
  struct Watch;
  std::unique_ptr<Watch> watch_;
};

// Empty if unknown.
std::string nvidia_driver_version();

}  // namespace nbody::bench
