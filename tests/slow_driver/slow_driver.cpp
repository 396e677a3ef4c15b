// Stands in for an NVIDIA driver that is slow to start. It answers, that there is no device, once a
// file named "answer" is in the current folder.

#include <chrono>
#include <filesystem>
#include <thread>

// NOLINTNEXTLINE(readability-identifier-naming): the first thing that the CUDA runtime calls.
extern "C" int cuDriverGetVersion(int* /*version*/) {
  constexpr int kNoDevice = 100;
  while (!std::filesystem::exists("answer")) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return kNoDevice;
}
