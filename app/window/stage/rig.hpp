#pragma once

#include <optional>

#include "app/window/session/picture.hpp"
#include "render/camera.hpp"

namespace nbody::gui {

// What the camera rides on: nothing, a body, or a pair that it turns with.
struct Mount {
  std::optional<std::uint64_t> body;
  std::optional<std::uint64_t> partner;

  // The frame of reference at a knot; the source's own if the bodies are not in it.
  [[nodiscard]] Axes axes(const Knot& knot) const;

  // The velocity of a point that turns with the pair; 0 without a pair.
  [[nodiscard]] Vec3d flow(const Knot& knot, const Vec3d& position) const;

  bool operator==(const Mount&) const = default;
};

// The camera, its mount and its urge to keep the bodies in view.
class Rig {
 public:
  // Sets up the view that the picture's scene asks for.
  void start(const Picture& picture);

  // Glides toward where it wants to be. Returns whether it is still on its way.
  bool update(const Picture& picture, double seconds);

  // A clicked body is followed from when it nears the edge of the picture, for as long as it stays
  // selected. The frame of reference stays as it is, so that an ellipse is still drawn as one.
  void escort(std::optional<std::uint64_t> body) { escort_ = {body}; }
  bool keep_in_view(const Knot& now, std::optional<std::uint64_t> selected, const Lens& last,
                    double seconds);

  void set_mount(const Mount& mount, const Knot& now);
  [[nodiscard]] const Mount& mount() const { return mount_; }

  // Frames the bulk of the bodies, and goes on doing so until the user pans or zooms.
  void frame_bodies(const Knot& now);
  void hold_still();

  void orbit(glm::vec2 movement) { camera_.orbit(movement); }
  void pan(glm::vec2 movement);
  void zoom(double factor);

  // In the mount's frame of reference.
  [[nodiscard]] const Camera& camera() const { return camera_; }

 private:
  struct Escort {
    std::optional<std::uint64_t> body;
    std::optional<Vec3d> lag;  // From the body to the target, once the camera has set off.
  };

  [[nodiscard]] Vec3d wanted_target(const Picture& picture) const;

  Camera camera_;
  Mount mount_;
  Escort escort_;
  bool centring_ = true;
  bool fitting_ = true;
  std::optional<double> fitted_radius_;
};

}  // namespace nbody::gui
