#include "render/camera.hpp"

#include <algorithm>
#include <glm/trigonometric.hpp>

namespace nbody {
namespace {

constexpr double kEyeDistance = 4;  // In radii of the picture, which gives a field of 28 degrees.
constexpr double kNearest = 0.02;   // The least w that is drawn.

double clip_w(const Lens& lens, const Vec3d& local) {
  return 1 - local.z / (kEyeDistance * lens.radius);
}

}  // namespace

std::optional<ScreenPoint> Lens::project(const Vec3d& point) const {
  constexpr double kFarOutside = 1e5;
  const Vec3d local = axes.point_in(point);
  const double w = clip_w(*this, local);
  const glm::dvec2 offset = glm::dvec2(local.x, -local.y) / (w * length_per_pixel());
  if (w > kNearest && std::abs(offset.x) + std::abs(offset.y) < kFarOutside) {
    return ScreenPoint{centre() + glm::vec2(offset), static_cast<float>(1 / w)};
  }
  return std::nullopt;
}

Vec3d Lens::unproject(glm::vec2 at, const Vec3d& beside) const {
  const Vec3d local = axes.point_in(beside);
  const glm::dvec2 offset = glm::dvec2(at - centre()) * length_per_pixel() * clip_w(*this, local);
  return axes.point_out({offset.x, -offset.y, local.z});
}

Vec3d Lens::unproject_onto(glm::vec2 at, const Vec3d& point, const Vec3d& normal) const {
  const Vec3d facing = unproject(at, point);
  const Vec3d sight = facing - axes.point_out({0, 0, kEyeDistance * radius});
  const double slope = dot(sight, normal);
  if (std::abs(slope) < 0.2 * norm(sight)) return facing;
  return facing + sight * (dot(point - facing, normal) / slope);
}

glm::mat4 Lens::matrix(const Vec3d& origin, double length) const {
  const double lift = foot / size.y;
  const auto column = [&](const Vec3d& local, double w) {
    const Vec3d v = local / radius;
    w -= v.z / kEyeDistance;
    return glm::vec4(v.x * size.y / size.x, v.y + lift * w, 0, w);
  };
  return {column(axes.direction_in({length, 0, 0}), 0),
          column(axes.direction_in({0, length, 0}), 0),
          column(axes.direction_in({0, 0, length}), 0), column(axes.point_in(origin), 1)};
}

Lens Camera::lens(glm::vec2 size, float foot) const {
  const double a = glm::radians(azimuth);
  const double e = glm::radians(elevation);
  const Vec3d right{std::cos(a), std::sin(a), 0};
  const Vec3d up{-std::sin(a) * std::sin(e), std::cos(a) * std::sin(e), std::cos(e)};
  return {{target, right, up, cross(right, up)}, radius, size, foot};
}

void Camera::orbit(glm::vec2 movement) {
  constexpr double kDegreesPerHeight = 180;
  azimuth -= movement.x * kDegreesPerHeight;
  elevation = std::clamp(elevation + movement.y * kDegreesPerHeight, -90.0, 90.0);
}

void Camera::pan(glm::vec2 movement) {
  target += lens({1, 1}).axes.direction_out({-movement.x, movement.y, 0}) * (2 * radius);
}

void Camera::zoom(double factor) { radius = std::clamp(radius / factor, 1e-100, 1e100); }

}  // namespace nbody
