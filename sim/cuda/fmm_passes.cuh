#pragma once

#include <cuda_pipeline.h>

#include "sim/cuda/cell_lists.cuh"
#include "sim/cuda/gpu_root.cuh"
#include "sim/physics/opening.hpp"
#include "sim/solver.hpp"
#include "sim/tree_levels.hpp"

namespace nbody::cuda {

// What the walk leaves at a cell for its children, or for its bodies.
template <class Real>
struct alignas(16) Visited {
  Local<Real> local;
  Pull<Real> pull;
  std::uint32_t kept, evaluated;  // Lists in the pool.
};

template <class Real>
struct Walk {
  Tree<Real> tree;
  Visited<Real>* visited;
  ListPool lists;
  Real softening2;
  Real tolerance;
};

// Starts a copy from global to shared memory that does not pass through registers.
template <class T>
__device__ void copy_to_shared(T& to, const T& from) {
  constexpr unsigned kPiece = sizeof(uint4);  // The most that one instruction moves.
  static_assert(sizeof(T) % kPiece == 0);
  for (unsigned k = 0; k < sizeof(T) / kPiece; ++k) {
    __pipeline_memcpy_async(reinterpret_cast<uint4*>(&to) + k,
                            reinterpret_cast<const uint4*>(&from) + k, kPiece);
  }
}

// Waits for the copies that all the warp's lanes have started.
__device__ inline void await_copies() {
  __pipeline_commit();
  __pipeline_wait_prior(0);
  __syncwarp();
}

// Each cell of the level judges its siblings and what its parent kept, and sums its local series.
template <class Real>
void walk_level(const Walk<Real>& walk, const Level& level, cudaStream_t stream);

// Each leaf adds its near pairs to its far field, and writes its bodies' forces to the job.
template <class Real>
void finish_leaves(const Walk<Real>& walk, const std::uint32_t* original_indices,
                   const Scaling& scaling, const ForceJob& job, cudaStream_t stream);

}  // namespace nbody::cuda
