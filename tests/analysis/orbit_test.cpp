#include "sim/analysis/orbit.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <numbers>

#include "sim/error.hpp"
#include "tests/integrate/systems.hpp"
#include "tests/support/errors.hpp"

namespace nbody::test {
namespace {

constexpr double kDegree = kTurn / 360;

// Example 4.3 of Curtis, Orbital Mechanics for Engineering Students; km and seconds.
TEST(Orbit, MatchesATextbookExample) {
  const Elements orbit = to_elements({{-6045, -3490, 2500}, {-3.457, 6.618, 2.533}}, 398600);
  EXPECT_NEAR(orbit.semi_major_axis, 8788, 1);
  EXPECT_NEAR(orbit.eccentricity, 0.1712, 1e-4);
  EXPECT_NEAR(orbit.inclination / kDegree, 153.2, 0.1);
  EXPECT_NEAR(orbit.ascending_node / kDegree, 255.3, 0.1);
  EXPECT_NEAR(orbit.periapsis_argument / kDegree, 20.07, 0.01);
  EXPECT_NEAR(orbit.true_anomaly / kDegree, 28.45, 0.01);
  EXPECT_NEAR(orbit.period(398600) / 3600, 2.278, 1e-3);
}

RC_GTEST_PROP(Orbit, AnyStateSurvivesARoundTrip, ()) {
  // Small whole numbers often give circles, flat orbits and retrograde ones.
  const auto vector = [] {
    const auto number = rc::gen::cast<double>(rc::gen::inRange(-2, 3));
    return Vec3d{*number, *number, *number};
  };
  const OrbitState state{vector(), vector()};
  const double mu = *rc::gen::inRange(1, 9);
  RC_PRE(norm(cross(state.position, state.velocity)) > 0);
  const Elements orbit = to_elements(state, mu);
  RC_PRE(std::abs(orbit.eccentricity - 1) > 1e-6);
  const OrbitState back = to_state(orbit, mu);
  RC_ASSERT(norm(back.position - state.position) + norm(back.velocity - state.velocity) < 1e-9);
  RC_ASSERT(std::abs(periapsis_distance(state, mu) - orbit.periapsis()) < 1e-9);
}

TEST(Orbit, TheMeanAnomalyKeepsTimeWithASimulation) {
  for (const double e : {0.2, 0.99, 1.5}) {
    Elements orbit{.semi_major_axis = e < 1 ? 1.0 : -1.0, .eccentricity = e, .inclination = 1};
    Bodies bodies;
    bodies.add(1, {}, {});
    bodies.add(0, to_state(orbit, 1).position, to_state(orbit, 1).velocity);
    orbit.true_anomaly = true_from_mean_anomaly(10, e);
    EXPECT_LT(norm(state_at(10, bodies).position[1] - to_state(orbit, 1).position), 1e-11) << e;
  }
}

TEST(Orbit, RefusesElementsThatDoNotFit) {
  EXPECT_THAT([] { to_state({.eccentricity = 1.5}, 1); }, throws_with<InputError>("a < 0"));
  EXPECT_THAT([] { to_state({}, 0); }, throws_with<InputError>("mass"));
  EXPECT_THAT([] { to_state({.semi_major_axis = -1, .eccentricity = 2, .true_anomaly = 3}, 1); },
              throws_with<InputError>("120 degrees"));
}

TEST(Orbit, TheMoonOrbitsTheEarthAndTheEarthTheSun) {
  Bodies bodies;
  bodies.add(1, {}, {});
  bodies.add(3e-6, {1, 0, 0}, {});
  bodies.add(3.7e-8, {1.00257, 0, 0}, {});
  EXPECT_EQ(find_primary(bodies, 1), 0);
  EXPECT_EQ(find_primary(bodies, 2), 1);
}

}  // namespace
}  // namespace nbody::test
