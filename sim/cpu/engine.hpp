#pragma once

#include "sim/engine.hpp"

namespace nbody::cpu {

std::unique_ptr<Engine> make_engine(const Bodies& bodies, const Plan& plan);

}  // namespace nbody::cpu
