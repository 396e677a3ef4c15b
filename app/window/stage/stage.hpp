#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/window/session/status.hpp"
#include "app/window/stage/shot.hpp"
#include "render/frame_slots.hpp"

namespace nbody::gui {

// The part of a framebuffer that the picture fills: all of its height, from its left edge.
struct Viewport {
  GLuint framebuffer = 0;
  glm::vec2 size{1};      // In ImGui's units.
  float pixel_ratio = 1;  // Pixels in one of those.
  float foot = 0;         // The height at the bottom that controls cover.

  bool thrifty = false;  // See CrowdLook.

  [[nodiscard]] glm::ivec2 pixels() const { return size * pixel_ratio; }
};

// Draws a session's pictures, for the window and for `nbody render` alike.
class Stage {
 public:
  Look look;
  Rig rig;
  std::optional<std::uint64_t> selected;
  std::optional<std::uint64_t> preselected;  // By the scene, until the user clicks a body.

  FrameSlots& slots() { return slots_; }

  // Takes the picture that goes with the points that the slots now show.
  void show(Picture picture);

  [[nodiscard]] const Picture* picture() const { return picture_ ? &*picture_ : nullptr; }

  // Selects a body that is being added, once a picture has it.
  void select_when_shown(std::uint64_t id) { awaited_ = id; }

  // What the session must supply for the present look. The other wishes stay as they are.
  void add_wishes(Wishes& wishes) const;

  // The view as it now stands, to be saved with the scene.
  [[nodiscard]] View view() const;

  // Draws the crowd at once, and leaves the rest in ImGui's background list.
  void draw(const Canvas& canvas, const Viewport& viewport);

  // Lets the camera glide for this long. Returns whether it is still on its way.
  bool move_camera(double seconds);

  // These refer to what was last drawn.
  [[nodiscard]] const std::string& problem() const { return problem_; }  // Why it had no crowd.
  [[nodiscard]] const Lens& lens() const { return lens_; }
  [[nodiscard]] const std::vector<Mark>& marks() const { return marks_; }
  [[nodiscard]] double arrow_lead_time() const { return arrows_.lead_time(lens_); }
  [[nodiscard]] const Mark* mark_at(glm::vec2 point, float reach) const;
  [[nodiscard]] std::optional<std::uint64_t> body_at(glm::vec2 point, float reach) const;

 private:
  void begin_scene();
  void follow_paths(bool afresh);
  void draw_crowd(const Shot& shot, const Viewport& viewport);
  void queue_spheres(const Shot& shot);

  FrameSlots slots_;
  CrowdRenderer crowd_;
  std::weak_ptr<const Cast> crowd_cast_;  // Whose traits it has.
  std::string problem_;
  SphereRenderer sphere_renderer_;
  std::optional<Picture> picture_;
  std::uint64_t pictures_ = 0;
  std::optional<std::uint64_t> awaited_;
  Trails trails_;
  Trails twin_trails_;
  Mount trails_mount_;
  ArrowScale arrows_;
  Lens lens_;
  float pixel_ratio_ = 1;
  std::vector<Mark> marks_;
  std::vector<Sphere> spheres_;
};

}  // namespace nbody::gui
