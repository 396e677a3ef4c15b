#include "app/window/stage/trails.hpp"

#include <gtest/gtest.h>

namespace nbody::gui {
namespace {

// A planet on the unit circle, known only every half radian.
Track coarse_circle() {
  Track track;
  for (int k = 0; k <= 12; ++k) {
    const double t = 0.5 * k;
    track.path.push_back(
        {t, {{0, 1}, {1, 0, {std::cos(t), std::sin(t), 0}, {-std::sin(t), std::cos(t), 0}}}});
  }
  track.now = track.path.back();
  return track;
}

TEST(Trails, AreRoundBetweenCoarseKnots) {
  Trails trails;
  trails.extend(coarse_circle(), {}, 100);
  const Trails::Points& points = *trails.of(1);
  for (std::size_t k = 1; k < points.size(); ++k) {
    EXPECT_NEAR(norm(points[k].position + points[k - 1].position) / 2, 1, 2e-3);
  }
  EXPECT_NEAR(points.back().turned, 6, 0.2);
}

TEST(Trails, StandStillInTheFrameThatTurnsWithThePair) {
  Trails trails;
  trails.extend(coarse_circle(), {0, 1}, 100);
  for (const TrailPoint& point : *trails.of(1))
    EXPECT_LT(norm(point.position - Vec3d{1, 0, 0}), 1e-3);
}

}  // namespace
}  // namespace nbody::gui
