#pragma once

#include <string_view>

#include "sim/io/formats.hpp"

namespace nbody::io {

// What is lost by a format that holds bodies but no settings, units or state of a run.
Losses lost_context(const Scene& scene, std::string_view format);

}  // namespace nbody::io
