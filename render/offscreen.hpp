#pragma once

namespace nbody {

// An OpenGL context that needs no display, current on this thread while it lives. It draws on a
// graphics card if EGL offers one, and else with Mesa's software renderer.
class OffscreenContext {
 public:
  // Throws HardwareError.
  OffscreenContext();
  ~OffscreenContext();
  OffscreenContext(const OffscreenContext&) = delete;
  OffscreenContext& operator=(const OffscreenContext&) = delete;

 private:
  void* display_ = nullptr;
};

}  // namespace nbody
