#pragma once

#include <span>
#include <vector>

#include "sim/cuda/runtime.cuh"
#include "sim/physics/tree_shape.hpp"
#include "sim/tree_levels.hpp"

namespace nbody::cuda {

// Joins sorted bodies into leaves, and cells into larger cells, until one is left.
class LevelBuilder {
 public:
  explicit LevelBuilder(cudaStream_t stream) : stream_(stream) {}

  // Waits for the stream.
  void build(const Depth* body_depths, std::uint32_t bodies);

  [[nodiscard]] std::span<const Level> levels() const {
    return {seen_->levels, static_cast<std::size_t>(seen_->count)};
  }
  [[nodiscard]] const std::uint32_t* starts() const { return starts_.data(); }

  struct Shape {
    Level levels[kMostLevels];
    int count;
  };

 private:
  void add_wide_level(const Depth* body_depths, const Level& below);
  void make_room(std::size_t cells);

  cudaStream_t stream_;
  DeviceArray<std::uint32_t> starts_;  // Each cell's first item, counted within the level below.
  DeviceArray<Depth> depths_;          // Of the gap before each cell.
  DeviceArray<bool> flags_;
  DeviceArray<std::byte> scratch_;
  DeviceArray<Shape> shape_{1};
  Pinned<Shape> seen_ = make_pinned<Shape>();
};

}  // namespace nbody::cuda
