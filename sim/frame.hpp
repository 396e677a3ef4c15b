#pragma once

#include "sim/vec3.hpp"

namespace nbody {

// One body as it is drawn. This header is all that `render` sees of `sim`.
struct alignas(16) FramePoint {
  float x, y, z;
  float speed;
};

// Where a simulation writes a picture of its bodies, one point each, in their own order.
struct FrameTarget {
  FramePoint* points = nullptr;
  bool on_device = false;  // CUDA memory, such as a mapped OpenGL buffer; CUDA backend only.
  Vec3d origin{};
  double length = 1;  // Points hold (position - origin) / length, which suits single precision.
  double speed = 1;   // And |velocity| / speed.

  [[nodiscard]] NBODY_MATH FramePoint point(const Vec3d& position, const Vec3d& velocity) const {
    const Vec3f p = vec_cast<float>((position - origin) * (1 / length));
    return {p.x, p.y, p.z, norm(vec_cast<float>(velocity * (1 / speed)))};
  }
};

// A cell of the multipole solver's tree: an axis-aligned box, in the source's units.
struct TreeCell {
  Vec3d low, high;
  int level;
};

}  // namespace nbody
