#include "app/bench/gpu_monitor.hpp"

#include <dlfcn.h>

#include <algorithm>
#include <array>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "sim/timings.hpp"

namespace nbody::bench {
namespace {

// The few calls and constants of nvml.h that are needed. Every call returns 0 on success.
class Nvml {
 public:
  using Device = void*;
  static constexpr int kSmClock = 1;
  static constexpr int kMemoryClock = 2;
  static constexpr int kDieSensor = 0;

  Nvml() : started_(call("nvmlInit_v2")) {}
  ~Nvml() {
    if (started_) call("nvmlShutdown");
  }
  Nvml(const Nvml&) = delete;
  Nvml& operator=(const Nvml&) = delete;

  template <class... Args>
  bool call(const char* name, Args... args) const {
    void* function = library_ ? dlsym(library_.get(), name) : nullptr;
    return function != nullptr && reinterpret_cast<int (*)(Args...)>(function)(args...) == 0;
  }

  // For a call whose last parameter points to its result.
  template <class T, class... Args>
  std::optional<T> read(const char* name, Args... args) const {
    T value{};
    return call(name, args..., &value) ? std::optional(value) : std::nullopt;
  }

 private:
  std::unique_ptr<void, int (*)(void*)> library_{dlopen("libnvidia-ml.so.1", RTLD_NOW), dlclose};
  bool started_;
};

// Starting NVML takes tens of milliseconds, so it is done once.
const Nvml& nvml() {
  static const Nvml library;
  return library;
}

std::vector<std::string> throttle_names(unsigned long long bits) {
  // The bits left out say that the GPU is idle or runs at the clocks that were set for it.
  constexpr std::array<std::pair<unsigned, const char*>, 6> kReasons{{
      {0x04, "power cap"},
      {0x08, "hardware slowdown"},
      {0x10, "sync boost"},
      {0x20, "too hot (software)"},
      {0x40, "too hot (hardware)"},
      {0x80, "power brake"},
  }};
  std::vector<std::string> names;
  for (const auto& [bit, name] : kReasons) {
    if ((bits & bit) != 0) names.emplace_back(name);
  }
  return names;
}

void keep_lowest(std::optional<double>& kept, std::optional<double> value) {
  if (value) kept = std::min(*value, kept.value_or(*value));
}

}  // namespace

struct GpuMonitor::Watch {
  struct Tick {
    double ms;
    unsigned long long millijoules;
  };

  explicit Watch(Nvml::Device watched) : device(watched) {}

  void poll(const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any sleeper;
    for (int round = 0; !stop.stop_requested(); ++round) {
      read_energy();
      if (round % 20 == 0) read_gauges();
      sleeper.wait_for(lock, stop, std::chrono::milliseconds(5), [] { return false; });
    }
  }

  // The counter moves only about ten times a second, so power is taken between two of its moves.
  void read_energy() {
    const auto now = nvml().read<unsigned long long>("nvmlDeviceGetTotalEnergyConsumption", device);
    if (now && energy && now != energy) {
      const Tick tick{clock.ms(), *now};
      if (!first_tick) first_tick = tick;
      constexpr double kLeastMs = 180;
      if (const double ms = tick.ms - first_tick->ms; ms > kLeastMs) {
        health.watts = static_cast<double>(tick.millijoules - first_tick->millijoules) / ms;
      }
    }
    energy = now;
  }

  void read_gauges() {
    const auto gauge = [this](const char* name, int which) {
      return nvml().read<unsigned>(name, device, which);
    };
    keep_lowest(health.clock_mhz, gauge("nvmlDeviceGetClockInfo", Nvml::kSmClock));
    keep_lowest(health.memory_clock_mhz, gauge("nvmlDeviceGetClockInfo", Nvml::kMemoryClock));
    health.celsius = std::max<std::optional<double>>(
        health.celsius, gauge("nvmlDeviceGetTemperature", Nvml::kDieSensor));
    if (const auto bits =
            nvml().read<unsigned long long>("nvmlDeviceGetCurrentClocksThrottleReasons", device)) {
      throttle_bits |= *bits;
      health.throttling = throttle_names(throttle_bits);
    }
  }

  Nvml::Device device;
  Stopwatch clock;
  GpuHealth health;
  std::optional<unsigned long long> energy;
  std::optional<Tick> first_tick;
  unsigned long long throttle_bits = 0;
  std::jthread thread{[this](const std::stop_token& stop) { poll(stop); }};
};

GpuMonitor::GpuMonitor(const std::string& pci_bus_id) {
  if (pci_bus_id.empty()) return;
  const auto device =
      nvml().read<Nvml::Device>("nvmlDeviceGetHandleByPciBusId_v2", pci_bus_id.c_str());
  if (device) watch_ = std::make_unique<Watch>(*device);
}

GpuMonitor::~GpuMonitor() = default;

GpuHealth GpuMonitor::finish() {
  if (!watch_) return {};
  watch_->thread = {};
  return watch_->health;
}

std::string nvidia_driver_version() {
  std::array<char, 96> text{};
  nvml().call("nvmlSystemGetDriverVersion", text.data(), static_cast<unsigned>(text.size() - 1));
  return text.data();
}

}  // namespace nbody::bench
