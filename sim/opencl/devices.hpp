#pragma once

#include "sim/hardware.hpp"

namespace nbody::opencl {

OpenClInfo find_devices();

}  // namespace nbody::opencl
