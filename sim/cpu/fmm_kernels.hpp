#pragma once

#include <span>

#include "sim/physics/cells.hpp"
#include "sim/physics/tree_shape.hpp"

namespace nbody::cpu {

// The multipole solver's SIMD loops, for the best instruction set that the processor has.
template <class Real>
struct FmmKernels {
  // Adds the multipoles of `sources` to the local series of `target`, one source in each lane.
  void (*expand)(const Tree<Real>& tree, std::uint32_t target,
                 std::span<const std::uint32_t> sources, Real softening2, Local<Real>& local);

  struct Leaf {
    std::uint32_t cell;
    const Local<Real>* local;
    std::span<const std::uint32_t> neighbours;  // Leaves whose bodies are summed pair by pair.
    std::span<const std::uint32_t> evaluated;   // Cells whose multipoles are taken at each body.
    Real softening2;
    bool potential;
  };

  // Writes the whole field at each of a leaf's bodies.
  void (*finish)(const Tree<Real>& tree, const Leaf& leaf,
                 std::span<Field<Real>, kLeafSize> fields);

  static FmmKernels best();
};

template <>
FmmKernels<float> FmmKernels<float>::best();
template <>
FmmKernels<double> FmmKernels<double>::best();

}  // namespace nbody::cpu
