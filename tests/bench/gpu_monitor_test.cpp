#include "app/bench/gpu_monitor.hpp"

#include <dlfcn.h>
#include <gmock/gmock.h>

#include <thread>

namespace nbody::bench {
namespace {

TEST(GpuMonitor, ReportsWhatTheDriverTellsAndNothingElse) {
  dlopen(FAKE_NVML, RTLD_NOW);
  if (nvidia_driver_version() != "fake") GTEST_SKIP() << "NVML was opened before the stand-in";

  GpuMonitor monitor("0000:01:00.0");
  GpuMonitor unknown_card("0000:02:00.0");
  std::this_thread::sleep_for(std::chrono::seconds(2));
  const GpuHealth health = monitor.finish();
  EXPECT_THAT(health.watts, testing::Optional(testing::DoubleNear(300, 30)));
  EXPECT_EQ(health.clock_mhz, 1500);
  EXPECT_EQ(health.memory_clock_mhz, 2600);
  EXPECT_EQ(health.celsius, std::nullopt);
  EXPECT_EQ(health.throttling, std::vector<std::string>{"power cap"});

  const GpuHealth nothing = unknown_card.finish();
  EXPECT_FALSE(nothing.watts || nothing.clock_mhz || nothing.throttling);
}

}  // namespace
}  // namespace nbody::bench
