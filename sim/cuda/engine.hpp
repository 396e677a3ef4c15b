#pragma once

#include "sim/engine.hpp"

namespace nbody::cuda {

std::unique_ptr<Engine> make_engine(const Bodies& bodies, const Plan& plan);

}  // namespace nbody::cuda
