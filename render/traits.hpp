#pragma once

#include <cstdint>

namespace nbody {

// What stays the same about a body of a crowd from frame to frame.
struct Traits {
  static constexpr int kUsualLight = 64;

  std::uint8_t group = 0;
  std::uint8_t light = kUsualLight;  // 0 for a body that is drawn some other way.
  std::uint16_t mass_shade = 0;      // Its place on the colour ramp.
};

}  // namespace nbody
