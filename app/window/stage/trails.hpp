#pragma once

#include <deque>
#include <map>
#include <optional>

#include "app/window/stage/rig.hpp"

namespace nbody::gui {

struct TrailPoint {
  Vec3d position;  // In the mount's frame of reference.
  double time;
  double turned;  // The angle that the path has turned through so far, in radians.
};

// The paths that bodies have taken. They are smoothed between knots, and have points only where
// they bend, so that a fast orbit and a slow one both look round.
class Trails {
 public:
  using Points = std::deque<TrailPoint>;

  // Keeps at least the last `span` of time.
  void extend(const Track& track, const Mount& mount, double span);

  // Null if the body has none. After a rewind it may reach past the present.
  [[nodiscard]] const Points* of(std::uint64_t id) const;

 private:
  void add(const Knot& knot, const Mount& mount, double span);

  std::map<std::uint64_t, Points> trails_;
  std::optional<Knot> last_;
};

}  // namespace nbody::gui
