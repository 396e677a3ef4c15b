#pragma once

#include <array>

#include "sim/physics/pair_law.hpp"

namespace nbody::cpu {

// A run of bodies as columns, sized so that two of them and their sums fit a core's first cache.
template <class Real>
struct alignas(64) Block {
  static constexpr int kCapacity = 4096 / sizeof(Real);
  // The padding keeps the columns out of each other's cache sets.
  using Column = std::array<Real, kCapacity + 64 / sizeof(Real)>;

  Column x, y, z, mass;
  int count;
};

template <class Real>
struct alignas(64) BlockSums {
  Block<Real>::Column x, y, z, depth;
};

// Every pair with one body in each block, or every pair within one block.
template <class Real>
struct BlockPair {
  const Block<Real>* targets;
  const Block<Real>* sources;  // The same as `targets`, or a later block.
  BlockSums<Real>* on_targets;
  BlockSums<Real>* on_sources;
  Real softening2;
  bool equal_masses;
  bool potential;
};

// Overwrites both sums, using the best instruction set that the processor has.
void sum_block_pair(const BlockPair<float>& blocks);
void sum_block_pair(const BlockPair<double>& blocks);

// That instruction set's name.
const char* simd_name();

// The kTerms of its Root.
int simd_root_terms(bool single);

}  // namespace nbody::cpu
