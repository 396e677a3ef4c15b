#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "app/bench/curves.hpp"

namespace nbody::bench {

// Text as it stands within an HTML or SVG element or attribute.
std::string escape_markup(std::string_view text);

// Both axes are logarithmic. A curve of one point is drawn as a dot. Needs at least one point.
std::string svg_curves(const std::vector<Curve>& curves, std::string_view x_label,
                       std::string_view y_label);

struct Bar {
  std::string name;
  double value;
  bool highlighted;
};

// Needs at least one bar.
std::string svg_bars(const std::vector<Bar>& bars, std::string_view unit);

}  // namespace nbody::bench
