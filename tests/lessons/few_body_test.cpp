// What each lesson says, and the answer to its question.

#include "sim/analysis/orbit.hpp"
#include "tests/integrate/systems.hpp"
#include "tests/lessons/lesson.hpp"

namespace nbody::test {
namespace {

TEST(Lessons, AllTenHaveTextAQuestionAndPlotsThatShowSomething) {
  ASSERT_GE(lesson_table().size(), 10);
  for (const SceneInfo& info : lesson_table()) {
    SCOPED_TRACE(info.name);
    const Lesson about = lesson(info.name).lesson.value();
    EXPECT_FALSE(about.text.empty() || about.question.empty() || about.plots.empty());
    for (std::size_t variant = 0; variant < std::max<std::size_t>(about.variants.size(), 1);
         ++variant) {
      LessonRun run(lesson(info.name, variant,
                           info.default_bodies > 2000 ? std::optional(2000) : std::nullopt));
      for (const std::string& plot : about.plots) {
        if (plot == "separation") {
          EXPECT_TRUE(about.twin);
        } else {
          EXPECT_TRUE(std::isfinite(run.value(plot))) << plot;
        }
      }
    }
  }
}

TEST(KeplerLesson, OvalFollowsAnEllipseAndSweepsEqualAreas) {
  LessonRun run(lesson("kepler"));
  const double a = std::cbrt(4.0);
  const Vec3d empty_focus{-2 * a * 0.65, 0, 0};
  const double area = kTurn / 2 * a * a * std::sqrt(1 - 0.65 * 0.65);
  for (int k = 0; k < 16; ++k) {
    const Vec3d x = run.at(k / 8.0).bodies().position[run.index("Oval")];
    EXPECT_NEAR(norm(x) + norm(x - empty_focus), 2 * a, 1e-8);
    EXPECT_NEAR(run.value("swept-area"), area / 2, 1e-3);
  }
}

TEST(KeplerLesson, YearsGoAsTheThirdLawSays) {
  LessonRun run(lesson("kepler"));
  const Bodies start = run.bodies();
  EXPECT_LT(largest_distance(run.at(6).bodies(), start), 3e-3);  // Six, three and two laps.
  const auto dots = run.curves("periods");
  ASSERT_EQ(dots.size(), 3);
  for (std::size_t k = 0; k < 3; ++k) {
    EXPECT_NEAR(dots[k].x[0], (k + 1) * (k + 1), 1e-6);
    EXPECT_NEAR(dots[k].y[0], (k + 1) * (k + 1), 1e-3);
  }
}

TEST(PlanetsLesson, JupiterIsSlowerAndTakesTwelveYears) {
  LessonRun run(lesson("planets"));
  const auto from_sun = [&](const char* name) {
    return relative_state(run.bodies(), run.index(name), 0).position;
  };
  const Vec3d earth = from_sun("Earth");
  const Vec3d jupiter = from_sun("Jupiter");
  EXPECT_NEAR(run.value("distance", "Neptune"), 30, 0.2);
  EXPECT_NEAR(run.value("speed", "Jupiter") / run.value("speed"), 1 / std::sqrt(5.0), 0.02);
  run.at(1);
  EXPECT_LT(norm(from_sun("Earth") - earth), 1e-3);
  run.at(11.862);
  EXPECT_LT(norm(from_sun("Jupiter") - jupiter), 0.02);
}

TEST(EulerLesson, EulerSpiralsOutAndLeapfrogStays) {
  LessonRun leapfrog(lesson("euler-leapfrog"));
  LessonRun euler(twin_of(lesson("euler-leapfrog")));
  EXPECT_NEAR(leapfrog.at(10).value("distance"), 0.9, 2e-3);
  EXPECT_GT(euler.at(10).value("distance"), 1.5);
}

TEST(EulerLesson, HalfTheStepHalvesOneErrorAndQuartersTheOther) {
  const auto gain = [](Scene scene) {
    const double error = LessonRun(scene).at(0.5).value("energy-error");
    scene.start.settings.dt = scene.start.settings.dt.value() / 2;
    return error / LessonRun(scene).at(0.5).value("energy-error");
  };
  EXPECT_NEAR(gain(lesson("euler-leapfrog")), 4, 0.1);
  EXPECT_NEAR(gain(twin_of(lesson("euler-leapfrog"))), 2, 0.1);
}

double parting(const Scene& scene, double time) {
  return largest_distance(LessonRun(scene).at(time).bodies(),
                          LessonRun(twin_of(scene)).at(time).bodies());
}

TEST(FigureEightLesson, TheStarsShareOneStableCurve) {
  const Scene scene = lesson("choreography");
  const double lap = 6.32591398;
  const Bodies later = LessonRun(scene).at(lap / 3).bodies();
  for (std::size_t i = 0; i < 3; ++i)
    EXPECT_LT(norm(later.position[i] - scene.start.bodies.position[(i + 2) % 3]), 1e-6);
  EXPECT_NEAR(parting(scene, 20 * lap) / parting(scene, 10 * lap), 2, 0.3);
}

TEST(FigureEightLesson, ASlightlyHeavierStarStaysAndAMuchHeavierOneBreaksItUp) {
  const auto widest = [](double mass) {
    Scene scene = lesson("choreography");
    scene.start.bodies.mass[0] = mass;
    LessonRun run(scene);
    run.at(200);
    return std::max(run.value("distance", "B"), run.value("distance", "C"));
  };
  EXPECT_LT(widest(1.01), 2.5);
  EXPECT_GT(widest(1.5), 10);
}

TEST(ChaosLesson, AThousandTimesTheCareBuysLittleTime) {
  const auto horizon = [](const Scene& scene) {
    int time = 1;
    while (time < 200 && parting(scene, time) < 0.1) ++time;
    return time;
  };
  Scene scene = lesson("chaos");
  const int first = horizon(scene);
  EXPECT_GT(first, 15);
  EXPECT_LT(first, 60);
  scene.lesson->twin->nudge /= 1000;
  EXPECT_GT(horizon(scene), first);
  EXPECT_LT(horizon(scene), 2 * first);
}

Elements probe_orbit(std::size_t variant, double time) {
  const Scene scene = lesson("gravity-assist", variant);
  return to_elements(relative_state(LessonRun(scene).at(time).bodies(), 1, 0), scene.G());
}

TEST(GravityAssistLesson, BehindGainsInFrontLosesAndAloneNothingChanges) {
  EXPECT_TRUE(probe_orbit(0, 0).bound());
  EXPECT_FALSE(probe_orbit(0, 4).bound());
  EXPECT_NEAR(probe_orbit(1, 4).semi_major_axis, 3.3, 0.3);
  EXPECT_NEAR(probe_orbit(2, 4).semi_major_axis, 4, 1e-9);
}

TEST(GravityAssistLesson, SeenFromJupiterItLeavesAsFastAsItCame) {
  LessonRun run(lesson("gravity-assist"));
  std::vector<double> speeds;  // While it is within 0.2 AU.
  for (int k = 0; k < 4000; ++k) {
    const OrbitState state = relative_state(run.at(k * 1e-3).bodies(), 1, 2);
    if (norm(state.position) < 0.2) speeds.push_back(norm(state.velocity));
  }
  ASSERT_FALSE(speeds.empty());
  EXPECT_NEAR(speeds.back() / speeds.front(), 1, 0.01);
}

// The least and the greatest angle by which a body leads Jupiter in 600 years.
auto swing(const Scene& scene, const std::string& name) {
  LessonRun run(scene);
  std::vector<double> angles(300);
  for (std::size_t k = 0; k < angles.size(); ++k)
    angles[k] = run.at(2.0 * k).value("lead-angle", name);
  return std::ranges::minmax(angles);
}

TEST(TrojansLesson, AsteroidsSwingAboutL4AndL5AndLeaveL3) {
  const Scene scene = lesson("trojans");
  EXPECT_NEAR(swing(scene, "Achilles").min, 45, 5);
  EXPECT_NEAR(swing(scene, "Achilles").max, 80, 5);
  EXPECT_NEAR(swing(scene, "Patroclus").min, 290, 5);
  EXPECT_NEAR(swing(scene, "Patroclus").max, 310, 5);
  EXPECT_GT(swing(scene, "Wanderer").max, 320);
}

TEST(TrojansLesson, TheyLeaveATooHeavyJupiter) {
  const auto reach = [](double mass) {
    Scene scene = lesson("trojans");
    scene.start.bodies.mass[1] = mass;
    const auto [least, most] = swing(scene, "Patroclus");
    return most - least;
  };
  EXPECT_LT(reach(0.01), 30);
  EXPECT_GT(reach(0.05), 270);
}

TEST(TrojansLesson, BodiesOnTheFivePointsKeepStep) {
  const double share = 0.01;
  Bodies bodies;
  const auto add = [&](double mass, const Vec3d& x) { bodies.add(mass, x, {-x.y, x.x, 0}); };
  add(1 - share, {-share, 0, 0});
  add(share, {1 - share, 0, 0});
  for (const Vec3d& point : lagrange_points(share)) add(0, point);
  EXPECT_LT(largest_distance(state_at(kTurn, bodies), bodies), 1e-6);
}

}  // namespace
}  // namespace nbody::test
