#pragma once

#include <cstddef>

namespace nbody {

// What one force sum asks of the hardware. A figure that the solver does not know is 0.
struct SolverLoad {
  double flops = 0;      // A multiply-add counts as two, and a reciprocal square root as one.
  double bytes = 0;      // To and from main memory, before its caches.
  double occupancy = 0;  // The share of a GPU's threads that the main kernel can keep resident.
};

// How an all-pairs solver applies the pair law.
struct PairCost {
  int root_terms = 0;        // Its Root's kTerms.
  bool both_bodies = false;  // Whether each pair is computed once, for both.
  bool unit_masses = false;  // Whether the multiplication by a mass is compiled out.

  [[nodiscard]] constexpr int flops_per_pair() const {
    const int geometry = 12 + (root_terms > 0 ? 3 + 2 * root_terms : 0);
    return geometry + (both_bodies ? 2 : 1) * (unit_masses ? 6 : 7);
  }

  [[nodiscard]] constexpr double flops(std::size_t bodies) const {
    const auto count = static_cast<double>(bodies);
    return count * (count - 1) / (both_bodies ? 2 : 1) * flops_per_pair();
  }
};

}  // namespace nbody
