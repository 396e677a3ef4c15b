#pragma once

#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <optional>

#include "sim/vec3.hpp"

namespace nbody {

// An origin and three perpendicular unit vectors.
struct Axes {
  Vec3d origin{};
  Vec3d x{1, 0, 0};
  Vec3d y{0, 1, 0};
  Vec3d z{0, 0, 1};

  [[nodiscard]] Vec3d direction_in(const Vec3d& v) const {
    return {dot(v, x), dot(v, y), dot(v, z)};
  }
  [[nodiscard]] Vec3d direction_out(const Vec3d& v) const { return x * v.x + y * v.y + z * v.z; }
  [[nodiscard]] Vec3d point_in(const Vec3d& p) const { return direction_in(p - origin); }
  [[nodiscard]] Vec3d point_out(const Vec3d& p) const { return origin + direction_out(p); }

  // `inner`, which is given in these axes, as it is seen from outside them.
  [[nodiscard]] Axes axes_out(const Axes& inner) const {
    return {point_out(inner.origin), direction_out(inner.x), direction_out(inner.y),
            direction_out(inner.z)};
  }
};

struct ScreenPoint {
  glm::vec2 at;    // From the picture's top left corner.
  float nearness;  // How much larger a thing looks here than at the target.
};

// A perspective projection. Its axes sit on the target, with z toward the eye.
struct Lens {
  Axes axes;
  double radius = 1;  // Half the picture's height at the target.
  glm::vec2 size{1};
  float foot = 0;  // The height at the bottom that something else covers.

  // Where the target shows: in the middle of what is not covered.
  [[nodiscard]] glm::vec2 centre() const { return (size - glm::vec2(0, foot)) / 2.F; }

  // Nothing for a point behind the eye or far outside the picture.
  [[nodiscard]] std::optional<ScreenPoint> project(const Vec3d& point) const;

  // The point at this place in the picture that is as far from the eye as `beside`.
  [[nodiscard]] Vec3d unproject(glm::vec2 at, const Vec3d& beside) const;

  // Where the line of sight meets a plane; as `unproject` if the plane is seen almost edge on.
  [[nodiscard]] Vec3d unproject_onto(glm::vec2 at, const Vec3d& point, const Vec3d& normal) const;

  // The length that one unit of `size` covers at the target.
  [[nodiscard]] double length_per_pixel() const { return 2 * radius / size.y; }

  // Takes (position - origin) / length to clip coordinates, with w = 1 / nearness.
  [[nodiscard]] glm::mat4 matrix(const Vec3d& origin, double length) const;
};

// A camera that circles a target, with the z axis up.
struct Camera {
  Vec3d target{};
  double radius = 1;
  double azimuth = 0;     // Degrees about z. At 0, x points to the right.
  double elevation = 90;  // Degrees above the x-y plane.

  [[nodiscard]] Lens lens(glm::vec2 size, float foot = 0) const;

  // These take the pointer's movement as a share of the picture's height.
  void orbit(glm::vec2 movement);
  void pan(glm::vec2 movement);

  void zoom(double factor);
};

}  // namespace nbody
