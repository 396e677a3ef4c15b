#pragma once

#include <stdexcept>

namespace nbody {

// A failure that the user can act on. Its message names the cause and a remedy.
struct Error : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// The run or a check failed: exit status 1.
struct RunError : Error {
  using Error::Error;
};

// Bad usage or input: exit status 2.
struct InputError : Error {
  using Error::Error;
};

// The hardware asked for is absent, too old or too small: exit status 3.
struct HardwareError : Error {
  using Error::Error;
};

}  // namespace nbody
