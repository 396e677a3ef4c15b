// What each lesson says, and the answer to its question, with fewer bodies than it has.

#include "sim/analysis/statistics.hpp"
#include "tests/lessons/lesson.hpp"

namespace nbody::test {
namespace {

TEST(VirialLesson, TheClusterSettlesALittleAboveTheBalance) {
  LessonRun run(lesson("virial", 0, 3000));
  const double total = run.curves("energy")[2].y[0];
  EXPECT_EQ(run.value("virial-ratio"), 0);
  double ratio = 0;
  double kinetic = 0;
  for (int k = 0; k < 10; ++k) {
    ratio += run.at(5 + 0.3 * k).value("virial-ratio") / 10;
    kinetic += run.value("energy") / 10;
  }
  EXPECT_NEAR(ratio, 1.08, 0.08);
  EXPECT_NEAR(kinetic / -total, 1.15, 0.15);
  EXPECT_LT(run.value("energy-error"), 1e-3);
}

// The curve's value at the ring that is nearest to a radius.
double speed_at(const Curve& curve, double radius) {
  const auto nearest =
      std::ranges::min_element(curve.x, {}, [&](double x) { return std::abs(x - radius); });
  return curve.y.at(nearest - curve.x.begin());
}

TEST(DarkMatterLesson, TheCurveIsFlatAndTooHighForTheStars) {
  const auto curves = LessonRun(lesson("dark-matter", 0, 6000)).at(0.2).curves("rotation-curve");
  const double outer = speed_at(curves[0], 15);
  EXPECT_NEAR(outer / speed_at(curves[0], 6), 1, 0.12);
  EXPECT_NEAR(outer / speed_at(curves[1], 15), 1, 0.1);
  EXPECT_GT(outer / speed_at(curves[2], 15), 1.6);
}

TEST(DarkMatterLesson, WithoutItTheGalaxyFliesApartUnlessItIsSlower) {
  const auto growth = [](std::size_t variant) {
    LessonRun run(lesson("dark-matter", variant, 6000));
    const double start = run.curves("radii")[2].y[0];
    return run.at(0.3).curves("radii")[2].y[0] / start;
  };
  EXPECT_NEAR(growth(0), 1, 0.1);
  EXPECT_GT(growth(1), 3);
  EXPECT_LT(growth(2), 1.8);
  const auto slower = LessonRun(lesson("dark-matter", 2, 6000)).at(0.3).curves("rotation-curve");
  EXPECT_LT(speed_at(slower[0], 15) / speed_at(slower[0], 6), 0.85);
}

struct Encounter {
  double in_tails;  // The share of a disc that is more than 25 kpc from its own bulge.
  double apart;
};

Encounter measure(const Bodies& bodies) {
  const auto groups = compute_statistics(bodies, {}).groups;
  const auto centre = [&](const char* name) {
    return std::ranges::find(groups, name, &Summary::name)->center;
  };
  double all = 0;
  double far = 0;
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    if (bodies.groups[bodies.group[i]].name != "disc A") continue;
    ++all;
    if (norm(bodies.position[i] - centre("bulge A")) > 25) ++far;
  }
  return {far / all, norm(centre("bulge A") - centre("bulge B"))};
}

TEST(TidalTailsLesson, DiscsThatSpinWithTheOrbitGrowTailsAndTheGalaxiesMerge) {
  LessonRun with(lesson("tidal-tails", 0, 6000));
  LessonRun against(lesson("tidal-tails", 1, 6000));
  const double tails = measure(with.at(0.4).bodies()).in_tails;
  EXPECT_GT(tails, 0.15);
  EXPECT_LT(measure(against.at(0.4).bodies()).in_tails, tails / 3);
  EXPECT_LT(measure(with.at(1.3).bodies()).apart, 3);
}

}  // namespace
}  // namespace nbody::test
