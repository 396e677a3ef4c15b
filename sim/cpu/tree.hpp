#pragma once

#include <vector>

#include "sim/cpu/sort.hpp"
#include "sim/physics/tree_shape.hpp"
#include "sim/solver.hpp"
#include "sim/tree_levels.hpp"

namespace nbody::cpu {

// Sorts the bodies and builds the multipole solver's tree over them, keeping its memory for the
// next step.
template <class Real>
class TreeBuilder {
 public:
  explicit TreeBuilder(const SolverSetup& setup);

  Tree<Real> build(const ForceJob& job, const Scaling& scaling);

  [[nodiscard]] std::span<const Level> levels() const { return levels_; }
  [[nodiscard]] std::span<const TargetCell<Real>> targets() const { return targets_; }

  // Where the k-th sorted body stands in the job's arrays.
  [[nodiscard]] std::size_t original_index(std::size_t k) const { return order_[k].lo; }

 private:
  void sort(const ForceJob& job, const Scaling& scaling);
  bool sort_round(const SortRound& round, const ForceJob& job, const Scaling& scaling);
  void make_levels();
  Tree<Real> summarise();

  int threads_;
  std::uint32_t count_;
  std::vector<KeyedIndex> order_;
  std::vector<std::uint64_t> keys_;
  std::vector<PointMass<Real>> bodies_;
  std::vector<Depth> depths_;

  std::vector<Level> levels_;
  std::vector<std::uint32_t> starts_;
  std::vector<SourceCell<Real>> sources_;
  std::vector<TargetCell<Real>> targets_;
  std::vector<Multipole<Real>> multipoles_;
};

}  // namespace nbody::cpu
