#pragma once

#include <string>
#include <vector>

#include "app/bench/report.hpp"

namespace nbody::bench {

// What the plots show, for the HTML page and the window alike.
struct Curve {
  std::string name;
  std::vector<double> x;
  std::vector<double> y;
};

// A curve for each solver and precision: the milliseconds of a step against the body count.
std::vector<Curve> step_time_curves(const Report& report);

// The same with billions of interactions a second.
std::vector<Curve> rate_curves(const Report& report);

// GFLOP/s against operations a byte: a line for each device's roof, and a point for each solver at
// its largest size. Empty if no solver states its operations and bytes.
std::vector<Curve> roofline_curves(const Report& report);

}  // namespace nbody::bench
