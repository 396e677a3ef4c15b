#pragma once

#include <cmath>
#include <cstddef>
#include <vector>

namespace nbody::scenes {

// A place among rising numbers: a share `fraction` of the way from entry `index` to the next.
struct Between {
  std::size_t index = 0;
  double fraction = 0;

  // `value` must lie above the first entry and not above the last.
  static Between find(const std::vector<double>& rising, double value) {
    // A binary search with no branch to mispredict.
    std::size_t low = 0;
    for (std::size_t span = rising.size() - 1; span > 1; span -= span / 2) {
      low += rising[low + span / 2] < value ? span / 2 : 0;
    }
    return {low, (value - rising[low]) / (rising[low + 1] - rising[low])};
  }

  // Another table's value at this place.
  [[nodiscard]] double in(const std::vector<double>& table) const {
    return table[index] + fraction * (table[index + 1] - table[index]);
  }
};

}  // namespace nbody::scenes
