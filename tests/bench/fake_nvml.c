// A GPU that draws 300 W, is held back by its power cap, and has no thermometer.

#include <string.h>
#include <time.h>

// NOLINTBEGIN(readability-identifier-naming): NVML's own names.
int nvmlInit_v2(void) { return 0; }

int nvmlSystemGetDriverVersion(char* text, unsigned size) {
  strncpy(text, "fake", size);
  return 0;
}

int nvmlDeviceGetHandleByPciBusId_v2(const char* id, void** device) {
  *device = NULL;
  return strcmp(id, "0000:01:00.0") == 0 ? 0 : 6;
}

// Like a real counter, it moves in steps.
int nvmlDeviceGetTotalEnergyConsumption(void* device, unsigned long long* millijoules) {
  (void)device;
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  *millijoules = 300ULL * 50 * (now.tv_sec * 20 + now.tv_nsec / 50000000);
  return 0;
}

int nvmlDeviceGetClockInfo(void* device, int clock, unsigned* mhz) {
  (void)device;
  *mhz = clock == 1 ? 1500 : 2600;
  return 0;
}

int nvmlDeviceGetCurrentClocksThrottleReasons(void* device, unsigned long long* reasons) {
  (void)device;
  *reasons = 0x1 | 0x4;  // Idle, and the power cap.
  return 0;
}
// NOLINTEND(readability-identifier-naming)
