#pragma once

#include <cstdint>

namespace nbody {

// How far a simulation has come.
struct Clock {
  double time = 0;
  double carry = 0;  // What rounding has dropped from `time` (Kahan), so that steps add up exactly.
  std::uint64_t step = 0;

  void tick(double dt) {
    const double term = dt + carry;
    const double sum = time + term;
    carry = term - (sum - time);
    time = sum;
    ++step;
  }

  bool operator==(const Clock&) const = default;
};

}  // namespace nbody
