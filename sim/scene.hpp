#pragma once

#include <string>
#include <vector>

#include "sim/checkpoint.hpp"

namespace nbody {

// A source once it is loaded: a simulation's start, and what people should know about it.
struct Scene {
  std::string title;
  Checkpoint start;
  std::vector<std::string> notes;  // Sentences for the user on how the source was read.
};

}  // namespace nbody
