#include <gtest/gtest.h>
#include <omp.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <numbers>
#include <numeric>

#include "sim/error.hpp"
#include "sim/scenes/source.hpp"
#include "sim/simulation.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/oracle.hpp"

namespace nbody::test {
namespace {

constexpr std::array kGenerated{"plummer", "cold-collapse", "galaxy", "collision"};

Totals kinematic_totals(const Bodies& bodies) {
  Totals totals;
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    totals = totals + Totals::of(bodies.mass[i], bodies.position[i], bodies.velocity[i], 0);
  }
  return totals;
}

// The value of `measure(position)` below which lies this share of the bodies of one matter.
template <class Measure>
double quantile(const Bodies& bodies, Matter matter, double share, const Measure& measure) {
  std::vector<double> values;
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    if (bodies.groups[bodies.group[i]].matter == matter)
      values.push_back(measure(bodies.position[i]));
  }
  std::ranges::sort(values);
  return values.at(static_cast<std::size_t>(share * static_cast<double>(values.size())));
}

double radius(const Vec3d& position) { return norm(position); }

Bodies evolved(const Scene& scene, double until) {
  Simulation simulation(scene.start);
  simulation.advance({.until = until});
  return simulation.bodies();
}

RC_GTEST_PROP(Generators, MakeAnyCountOfSoundBodiesAtRestAtTheOrigin, (std::uint64_t seed)) {
  const std::uint64_t count =
      *rc::gen::inRange<std::uint64_t>(1, 600) / *rc::gen::element(1U, 60U) + 1;
  const Bodies bodies =
      load_scene({.name = *rc::gen::elementOf(kGenerated), .bodies = count, .seed = seed})
          .start.bodies;
  validate(bodies);
  RC_ASSERT(bodies.size() == count);
  const Totals totals = kinematic_totals(bodies);
  RC_ASSERT(norm(totals.mass_moment) < 1e-11 * totals.mass);
  RC_ASSERT(norm(totals.momentum) < 1e-11 * totals.mass);
}

TEST(Generators, DependOnTheSeedButNotOnTheThreads) {
  const int threads = omp_get_max_threads();
  for (const char* name : kGenerated) {
    const auto hash = [&](int thread_count, std::uint64_t seed) {
      omp_set_num_threads(thread_count);
      return state_hash(load_scene({.name = name, .bodies = 150001, .seed = seed}).start.bodies);
    };
    EXPECT_EQ(hash(1, 5), hash(7, 5)) << name;
    EXPECT_NE(hash(1, 5), hash(1, 6)) << name;
  }
  omp_set_num_threads(threads);
}

TEST(Generators, RefuseNoBodiesAndTooMany) {
  EXPECT_THAT([] { load_scene({.name = "plummer", .bodies = 0}); },
              throws_with<InputError>("at least one"));
  for (const char* name : kGenerated) {
    EXPECT_THAT([&] { load_scene({.name = name, .bodies = (1ULL << 32) + 5}); },
                throws_with<InputError>("limit"));
  }
  EXPECT_THAT([] { load_scene({.name = "solar-system", .bodies = 5}); },
              throws_with<InputError>("generated"));
}

TEST(Plummer, IsInHenonUnits) {
  for (const std::uint64_t count : {2, 100, 5000}) {
    const Bodies bodies = load_scene({.name = "plummer", .bodies = count}).start.bodies;
    EXPECT_NEAR(kinematic_totals(bodies).mass, 1, 1e-12);
    EXPECT_NEAR(kinematic_totals(bodies).kinetic, 0.25, 1e-12);
    EXPECT_NEAR(true_energy(bodies, 1, 0), -0.25, count < 1000 ? 1e-12 : 1e-3);
  }
}

TEST(Plummer, HasPlummersRadiiAndSpeeds) {
  const Bodies bodies = load_scene({.name = "plummer", .bodies = 200000}).start.bodies;
  const double a = 3 * std::numbers::pi / 16;
  for (const double share : {0.1, 0.5, 0.9}) {
    EXPECT_NEAR(
        quantile(bodies, Matter::stars, share, radius) * std::sqrt(std::pow(share, -2.0 / 3) - 1),
        a, 0.015 * a);
  }
  // The mean square speed is a quarter of the escape speed's square at every radius.
  double sum = 0;
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    sum +=
        dot(bodies.velocity[i], bodies.velocity[i]) * std::hypot(norm(bodies.position[i]), a) / 2;
  }
  EXPECT_NEAR(sum / 200000, 0.25, 0.002);
}

TEST(ColdCollapse, IsAUniformSphereAtRest) {
  const Bodies bodies = load_scene({.name = "cold-collapse", .bodies = 3000}).start.bodies;
  EXPECT_EQ(kinematic_totals(bodies).kinetic, 0);
  EXPECT_NEAR(true_energy(bodies, 1, 0), -0.6, 0.01);
}

TEST(Galaxy, KeepsItsDiscForFiveRotations) {
  const Scene scene = load_scene({.name = "galaxy", .bodies = 8000});
  const Bodies& start = scene.start.bodies;
  Bodies end = evolved(scene, 5 * 0.23);
  // The disc and the lumpy halo wander about their common centre of mass.
  Vec3d middle{};
  for (int axis = 0; axis < 3; ++axis) {
    middle[axis] =
        quantile(end, Matter::bulge, 0.5, [&](const Vec3d& position) { return position[axis]; });
  }
  for (Vec3d& position : end.position) position -= middle;
  for (const Matter matter : {Matter::disc, Matter::dark}) {
    for (const double share : {0.5, 0.9}) {
      EXPECT_NEAR(quantile(end, matter, share, radius) / quantile(start, matter, share, radius), 1,
                  0.15);
    }
  }
  const auto height = [](const Vec3d& position) { return std::abs(position.z); };
  EXPECT_LT(quantile(end, Matter::disc, 0.5, height),
            0.15 * quantile(end, Matter::disc, 0.5, radius));
}

// Clausius: twice the kinetic energy balances the virial of the softened forces.
TEST(Galaxy, StartsWithEachComponentInEquilibrium) {
  const Scene scene = load_scene({.name = "galaxy", .bodies = 30000});
  const Bodies& bodies = scene.start.bodies;
  const std::vector<Vec3d> pull = Simulation(scene.start).forces().acceleration;
  for (std::size_t group = 0; group < bodies.groups.size(); ++group) {
    double twice_kinetic = 0;
    double virial = 0;
    for (std::size_t i = 0; i < bodies.size(); ++i) {
      if (bodies.group[i] != group) continue;
      twice_kinetic += dot(bodies.velocity[i], bodies.velocity[i]);
      virial -= dot(bodies.position[i], pull[i]);
    }
    EXPECT_NEAR(twice_kinetic / virial, 1, 0.06) << bodies.groups[group].name;
  }
}

TEST(Collision, SpendsItsBodiesOnStarsAndThrowsOutTails) {
  const Scene scene = load_scene({.name = "collision", .bodies = 4000});
  const Bodies& start = scene.start.bodies;
  EXPECT_EQ(
      std::ranges::count(start.group, Matter::dark, [&](auto g) { return start.groups[g].matter; }),
      1200);
  EXPECT_LT(quantile(start, Matter::disc, 0.999, radius), 47);
  EXPECT_GT(quantile(evolved(scene, 0.5), Matter::disc, 0.95, radius), 55);
}

TEST(SolarSystem, HasTheEarthInTheEclipticWithAPeriodOfAYear) {
  const Scene scene = load_scene({"solar-system"});
  const auto earth = [](const Bodies& bodies) { return bodies.position[3] - bodies.position[0]; };
  EXPECT_EQ(scene.start.bodies.name[3], "Earth");
  EXPECT_NEAR(norm(earth(scene.start.bodies)), 0.98333, 1e-5);
  EXPECT_LT(std::abs(earth(scene.start.bodies).z), 1e-5);
  constexpr double kSiderealYear = 365.25636 / 365.25;
  EXPECT_LT(norm(earth(evolved(scene, kSiderealYear)) - earth(scene.start.bodies)), 3e-4);
}

TEST(FigureEight, ClosesAfterItsPeriod) {
  const Scene scene = load_scene({"figure-eight"});
  EXPECT_LT(norm(evolved(scene, 6.32591398).position[0] - scene.start.bodies.position[0]), 1e-6);
}

TEST(BuiltInScenes, AreConvertedToTheUnitsAskedFor) {
  const Scene metric = load_scene({.name = "solar-system", .units = "si"});
  EXPECT_NEAR(metric.start.bodies.mass[0], 1.9884e30, 1e26);
  EXPECT_NEAR(norm(metric.start.bodies.velocity[3]), 30290, 30);
  const Scene cluster = load_scene({.name = "plummer", .bodies = 50, .units = "galactic"});
  EXPECT_NEAR(true_energy(cluster.start.bodies, cluster.G(), 0) / cluster.G(), -0.25, 1e-12);
}

TEST(BuiltInScenes, AllLoadAsTheyAreListed) {
  for (const auto table : {scene_table(), lesson_table()}) {
    for (const SceneInfo& info : table) {
      const Scene scene = load_scene({info.name});
      EXPECT_EQ(scene.title, info.title);
      EXPECT_FALSE(info.description.empty()) << info.name;
      EXPECT_EQ(scene.generated, info.default_bodies > 0) << info.name;
      EXPECT_GE(scene.start.bodies.size(), info.default_bodies) << info.name;
    }
  }
}

TEST(Units, HaveThePublishedGAndReadableFigures) {
  EXPECT_NEAR(kSolarUnits.G(), std::pow(0.01720209895 * 365.25, 2), 1e-8);  // Gauss's constant.
  EXPECT_NEAR(kGalacticUnits.G(), 43009.17, 0.01);
  EXPECT_EQ(to_string(readable_time(kGalacticUnits, 0.25)), "244 Myr");
  EXPECT_EQ(to_string(readable_length(kSolarUnits, 0.00257)), "384467 km");
  EXPECT_EQ(to_string(readable_speed(kGalacticUnits, 220)), "220 km/s");
  EXPECT_EQ(to_string(readable_mass({}, 0.5)), "0.5");
  EXPECT_EQ(calendar_date(2451545), "2000-01-01");
  EXPECT_EQ(calendar_date(2440422.5), "1969-07-20");
}

}  // namespace
}  // namespace nbody::test
