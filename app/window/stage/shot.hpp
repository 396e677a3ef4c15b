#pragma once

#include <optional>
#include <vector>

#include "app/window/stage/colours.hpp"
#include "app/window/stage/trails.hpp"
#include "app/window/ui/canvas.hpp"
#include "render/spheres.hpp"

namespace nbody::gui {

// A tracked body as it appears in the picture.
struct Mark {
  BodyState state;
  glm::vec2 at;
  float nearness;
  float radius;  // 0 for a body of the crowd, which has no sphere.
  ImU32 colour;
  bool shines;
  Vec3d arrow;  // Its velocity, as the camera sees it if that turns, times Shot::lead_time.
};

// The lengths at which arrows are drawn.
struct ArrowScale {
  double speed = 1;  // That of a velocity arrow of the usual length.
  double force = 0;  // The same for forces; 0 until some are known.

  // A velocity's arrow ends where the body would be after this time.
  [[nodiscard]] double lead_time(const Lens& lens) const { return 0.4 * lens.radius / speed; }
};

// One frame's drawing: all that the functions below work from.
struct Shot {
  const Picture& picture;
  const Look& look;
  const Canvas& canvas;
  const Colours& colours;
  ImDrawList& list;
  Mount mount;
  Lens lens;          // For the source's coordinates.
  Lens mounted_lens;  // For the mount's.
  std::optional<std::uint64_t> selected;
  double lead_time;
};

// marks.cpp
std::vector<Mark> place_marks(const Shot& shot, const Knot& knot);
std::vector<Sphere> spheres_of(const Shot& shot, std::vector<Mark> marks);
void draw_twin(const Shot& shot);
void draw_names(const Shot& shot, std::vector<Mark> marks, std::vector<Box> taken);
void draw_selection(const Shot& shot, const std::vector<Mark>& marks);
void draw_arrows(const Shot& shot, const std::vector<Mark>& marks, double usual_force);

// paths.cpp
double trail_span(const Picture& picture);
void draw_trails(const Shot& shot, const Trails& trails, const Knot& now, bool of_twin);
void draw_sweeps(const Shot& shot, const Trails& trails);
void draw_orbit(const Shot& shot);
std::vector<Box> draw_lagrange_points(const Shot& shot);  // Returns the room that they take.
void draw_cells(const Shot& shot);

// captions.cpp
Box draw_captions(const Shot& shot);  // Returns the room that the title takes.

// The scene's time, or its date.
std::string clock_text(const Scene& scene, double time);

}  // namespace nbody::gui
