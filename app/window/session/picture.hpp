#pragma once

#include <algorithm>
#include <filesystem>
#include <memory>
#include <span>
#include <vector>

#include "app/window/session/cast.hpp"
#include "sim/frame.hpp"
#include "sim/scenes/source.hpp"

namespace nbody::gui {

// What to open: one source, or a series of snapshots to play.
struct Opening {
  SourceRequest request;
  std::vector<std::filesystem::path> series;
};

// A source as it was loaded. It never changes, so both threads may read it.
struct Opened : Opening {
  Scene scene;
};

struct BodyState {
  std::uint64_t id = 0;
  double mass = 0;
  Vec3d position{};
  Vec3d velocity{};
};

// The individuals and the watched bodies at one time.
struct Knot {
  double time = 0;
  std::vector<BodyState> bodies;

  [[nodiscard]] const BodyState* find(std::optional<std::uint64_t> id) const {
    const auto found = id ? std::ranges::find(bodies, *id, &BodyState::id) : bodies.end();
    return found == bodies.end() ? nullptr : &*found;
  }
};

struct Track {
  Knot now;
  std::vector<Knot> path;  // The knots passed since the picture before.
};

// Where most of the visible bodies are, and how fast they move. Outliers have no bearing on it.
struct Bulk {
  Vec3d centre{};
  double radius = 1;
  double median_radius = 1;
  double slow = 0;
  double fast = 1;
};

Bulk find_bulk(std::span<const BodyState> sample, bool few);

// All that goes with one frame of points.
struct Picture {
  std::shared_ptr<const Opened> opened;
  std::shared_ptr<const Cast> cast;
  std::uint64_t epoch = 0;  // Changes when bodies jump, so that trails start again.
  FrameTarget scale;        // How the points were scaled.
  Bulk bulk;
  Track track;
  Track twin;
  std::vector<BodyState> twin_sample;  // Stands for the twin of a crowd.
  std::vector<Vec3d> accelerations;    // Of `track.now`, if they were wished for.
  std::vector<TreeCell> cells;
  double G = 1;
  double pace = 1;  // The time that passes in a second at the usual speed.

  [[nodiscard]] double time() const { return track.now.time; }
};

}  // namespace nbody::gui
