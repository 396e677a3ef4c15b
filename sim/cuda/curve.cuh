#pragma once

#include "sim/cuda/runtime.cuh"
#include "sim/physics/tree_shape.hpp"
#include "sim/solver.hpp"

namespace nbody::cuda {

// The bodies in the order of a space-filling curve, with the depth of each gap between them.
template <class Real>
class Curve {
 public:
  Curve(const SolverSetup& setup, CurveKind kind);

  // Waits for the stream.
  void sort(const ForceJob& job);

  [[nodiscard]] PointMass<Real>* bodies() const { return sorted_.data(); }
  [[nodiscard]] const std::uint32_t* original_indices() const { return indices_[current_].data(); }
  [[nodiscard]] const Depth* depths() const { return depths_.data(); }
  [[nodiscard]] const Scaling& scaling() const { return seen_->scaling; }

  struct Status {
    Scaling scaling;
    int exponent;  // Above every coordinate, counted from SortRound::kLeastExponent.
    int again;     // Whether another round is needed.
  };

 private:
  void sort_round(int number);
  void number_ties();

  SolverSetup setup_;
  CurveKind kind_;
  std::uint32_t count_;
  DeviceArray<PointMass<Real>> packed_, sorted_;
  DeviceArray<std::uint64_t> keys_[2];
  DeviceArray<std::uint32_t> indices_[2];
  int current_ = 0;  // Which of each pair the latest sort ended in.
  DeviceArray<Depth> depths_;
  DeviceArray<std::byte> scratch_;
  DeviceArray<Status> status_{1};
  Pinned<Status> seen_ = make_pinned<Status>();
};

}  // namespace nbody::cuda
