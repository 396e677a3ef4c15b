// With no settings at all, against end states that other programs computed.

#include <gtest/gtest.h>

#include "sim/analysis/orbit.hpp"
#include "sim/scenes/source.hpp"
#include "tests/integrate/systems.hpp"

namespace nbody::test {
namespace {

Bodies reference(const std::string& name) {
  return load_scene({.name = REFERENCE_FOLDER "/" + name + ".csv"}).start.bodies;
}

struct Problem {
  std::string name;
  double end_time;
  double tolerance;
};

class ReferenceOrbit : public testing::TestWithParam<Problem> {};

TEST_P(ReferenceOrbit, EndsWellWithinItsTolerance) {
  const auto& [name, end_time, tolerance] = GetParam();
  EXPECT_LT(largest_distance(state_at(end_time, reference(name)), reference(name + ".end")),
            tolerance / 100);
}

TEST_P(ReferenceOrbit, IsTheSameFarFromTheOriginAndLateInTime) {
  const auto& [name, end_time, tolerance] = GetParam();
  const Vec3d far{1e6, -3e5, 2e6};
  const double late = 1e9;
  Bodies moved = reference(name);
  for (Vec3d& x : moved.position) x += far;
  // The move rounds the start, so the twin that stays at home starts from the same rounded values.
  Bodies home = moved;
  for (Vec3d& x : home.position) x -= far;
  home = state_at((late + end_time) - late, home);
  for (Vec3d& x : home.position) x += far;

  Simulation simulation({.bodies = moved, .clock = {late}});
  simulation.advance({.until = late + end_time});
  EXPECT_LT(largest_distance(simulation.bodies(), home),
            std::max(tolerance, 3e-10));  // One bit at 2e6.
}

INSTANTIATE_TEST_SUITE_P(, ReferenceOrbit,
                         testing::Values(Problem{"kepler-e09", 10 * kTurn, 1e-9},
                                         Problem{"figure-eight", 6.32591398, 1e-10},
                                         Problem{"pythagorean", 10, 1e-7},
                                         Problem{"outer-solar-system", 2e5, 1e-7},
                                         Problem{"pleiades", 3, 1e-9},
                                         Problem{"butterfly", 6.2346748391, 1e-9}),
                         [](const auto& row) {
                           std::string name = row.param.name;
                           std::ranges::replace(name, '-', '_');
                           return name;
                         });

TEST(Pythagorean, EndsAsSzebehelyAndPetersFound) {
  const Bodies end = state_at(70, reference("pythagorean"));
  EXPECT_LT(norm(end.position[0] - Vec3d{6.93, 20.26, 0}), 0.1);
  const Elements pair = to_elements(relative_state(end, 1, 2), 9);
  EXPECT_NEAR(pair.semi_major_axis, 0.55, 0.01);
  EXPECT_NEAR(pair.eccentricity, 0.989, 0.001);
}

TEST(SolarSystem, LandsWithin110KilometresOfDE421AfterAYear) {
  const Bodies end = state_at(366, reference("de421-2000-01-01"));
  EXPECT_LT(largest_distance(end, reference("de421-2001-01-01")) * 149597870.7, 110);
}

}  // namespace
}  // namespace nbody::test
