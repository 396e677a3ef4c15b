#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/simulation.hpp"

namespace nbody {

// In the source's units.
struct Curve {
  std::string label;
  std::vector<double> x, y;
};

struct PlotInput {
  Simulation& simulation;
  const Totals& start;
  const Totals& now;
  std::optional<std::size_t> selected;
};

// What an axis measures, where the window has a readable unit for it.
enum class Quantity : std::uint8_t { other, time, length, speed };

struct PlotInfo {
  std::string_view name;
  std::string_view title;
  std::string_view description;
  std::string_view x_label = "time";
  std::string_view y_label;
  Quantity x_quantity = Quantity::time;
  Quantity y_quantity = Quantity::other;
  bool over_time = true;  // Each curve is then the one y of this moment, and has no x.
  bool log_y = false;
  bool from_zero = false;  // The y axis is to include 0, so that sizes can be compared.
  bool dots = false;       // Separate points, which a law puts on a line through the origin.
  // No curves if the plot does not apply, as when it needs a selected body and there is none.
  std::vector<Curve> (*measure)(const PlotInput&);
};

std::span<const PlotInfo> plot_table();

// Null if there is no plot of that name.
const PlotInfo* find_plot(std::string_view name);

}  // namespace nbody
