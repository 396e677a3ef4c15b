#pragma once

#include <cstddef>
#include <optional>

#include "sim/frame.hpp"

namespace nbody {

// What a simulation needs of a frame slot.
struct SlotNeeds {
  std::size_t count = 0;
  std::optional<int> device;  // The CUDA device that holds the bodies, if one does.
  bool share = true;          // False forces a copy through the host.

  bool operator==(const SlotNeeds&) const = default;
};

// A frame slot while the simulation holds it.
struct Loan {
  SlotNeeds made_for;
  FramePoint* points = nullptr;
  bool on_device = false;
};

}  // namespace nbody
