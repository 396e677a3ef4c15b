#pragma once

#include <gtest/gtest.h>

#include "sim/hardware.hpp"

// Reports the test as skipped, with the reason, on a machine that cannot run the backend.
#define NBODY_REQUIRE_BACKEND(backend) \
  if (const auto reason = ::nbody::why_unavailable(backend)) GTEST_SKIP() << *reason
