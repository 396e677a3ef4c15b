#include <gtest/gtest.h>

#include "sim/scenes/add_object.hpp"
#include "sim/simulation.hpp"
#include "tests/io/scratch.hpp"

namespace nbody::test {
namespace {

using testing::HasSubstr;

// A made-up object at noon on 1 January 2000, after a decoy such as small bodies have.
constexpr const char* kTable = R"(Target body name: 99 Probe (A999 ZZ)              {source: JPL#1}
Center body name: Sun (10)                        {source: DE441}
Center-site name: BODY CENTER
Output units    : AU-D
Output type     : GEOMETRIC cartesian states
Reference frame : Ecliptic of J2000.0
   X= 9.0E+00  Y= 9.0E+00  Z= 9.0E+00
JDTDB
   X     Y     Z
   VX    VY    VZ
*****
$$SOE
2451545.000000000 = A.D. 2000-Jan-01 12:00:00.0000 TDB
 X =-2.0E+00 Y = 0.0E+00 Z = 1.0E+00
 VX= 0.0E+00 VY=-1.0E-02 VZ= 0.0E+00
$$EOE
)";

Scene with_object(const std::string& table, const char* source = "solar-system") {
  Scratch scratch;
  return load_scene({.name = source, .add = {scratch.write("table", table)}});
}

Vec3d from_sun(const Bodies& bodies) { return bodies.position.back() - bodies.position[0]; }

TEST(Horizons, GivesItsFirstRecordInEachLayout) {
  const std::string bare = replaced(replaced(kTable, "X =-2.0E+00 Y = 0.0E+00 Z =", "-2 0"),
                                    "VX= 0.0E+00 VY=-1.0E-02 VZ=", "0 -1e-2");
  std::string csv = kTable;
  csv = csv.substr(0, csv.find("JDTDB")) +
        "JDTDB, Calendar Date (TDB), delta-T, X, Y, Z, VX, VY, VZ,\r\n$$SOE\r\n" +
        "2451545.0, A.D. 2000-Jan-01 12:00:00.0000, 64.2, -2, 0, 1, 0, -1.0E-02, 0,\r\n$$EOE\r\n";
  for (const std::string& table : {std::string(kTable), bare, csv}) {
    const Scene scene = load_bytes(table);
    ASSERT_EQ(scene.start.bodies.size(), 1);
    EXPECT_EQ(scene.start.bodies.mass[0], 0);
    EXPECT_EQ(scene.start.bodies.name[0], "Probe");
    EXPECT_EQ(scene.start.bodies.position[0], (Vec3d{-2, 0, 1}));
    EXPECT_EQ(scene.start.bodies.velocity[0], (Vec3d{0, -0.01, 0}));
    EXPECT_EQ(scene.start.clock.time, 2451545);
  }
}

TEST(Horizons, IsReconciledInUnitsFrameAndCentre) {
  const Bodies bodies = with_object(kTable).start.bodies;
  EXPECT_LT(norm(from_sun(bodies) - Vec3d{-2, 0, 1}), 1e-14);
  EXPECT_NEAR(bodies.velocity.back().y - bodies.velocity[0].y, -3.6525, 1e-14);

  const Bodies tilted = with_object(replaced(kTable, "Ecliptic of J2000.0", "ICRF")).start.bodies;
  EXPECT_LT(norm(from_sun(tilted) - Vec3d{-2, 0.397777156, 0.917482062}), 1e-8);

  const Bodies near =
      with_object(replaced(replaced(kTable, "AU-D", "KM-S"), "Sun (10)", "Earth (399)"))
          .start.bodies;
  EXPECT_NEAR((near.position.back() - near.position[3]).x * 149597870.7, -2, 1e-6);
}

TEST(Horizons, MovesThePlanetsToItsDate) {
  const Scene later = with_object(replaced(kTable, "2451545.000000000", "2451910.25"));
  EXPECT_EQ(later.julian_date, 2451910.25);
  EXPECT_EQ(later.start.clock.time, 0);
  Simulation year(load_scene({"solar-system"}).start);
  year.advance({.until = 1});
  EXPECT_LT(norm(later.start.bodies.position[4] - year.bodies().position[4]), 1e-10);

  Scene back = later;
  Scratch scratch;
  add_object(back, scratch.write("table", replaced(kTable, "Probe", "Other")));
  EXPECT_EQ(back.start.bodies.size(), 12);
  EXPECT_LT(
      norm(back.start.bodies.position[4] - load_scene({"solar-system"}).start.bodies.position[4]),
      1e-10);
}

TEST(Horizons, IsRefusedWithWhatCannotBeReconciled) {
  for (const auto& [old, with, cause] : std::initializer_list<std::array<const char*, 3>>{
           {"Sun (10)", "Titan (606)", "centre, \"Titan\""},
           {"BODY CENTER", "Mauna Kea", "site"},
           {"Ecliptic of J2000.0", "FK4/B1950.0", "frame"},
           {"2451545.000000000", "1951545", "date"},
           {"JDTDB", "JDUT", "time scale"},
           {"AU-D", "LY-Y", "units"},
           {"GEOMETRIC", "ASTROMETRIC", "geometric"},
           {"cartesian states", "osculating elements", "elements"},
           {"   VX    VY    VZ\n", "", "no VX"},
           {"$$EOE", "", "cut off"}}) {
    const std::string table = replaced(kTable, old, with);
    EXPECT_THAT([&] { with_object(table); }, throws_with<InputError>(cause));
  }
  EXPECT_THAT([] { with_object(kTable, "figure-eight"); }, throws_with<InputError>("solar-system"));
}

// JPL's own later ephemeris judges the frame, the centre and years of integration at once.
TEST(Horizons, AgreesWithWhereTheSceneHasTheEarthAndNeptune) {
  NBODY_REQUIRE_PUBLIC_FILES();
  for (const auto& [name, index, about_sun] :
       {std::tuple{"horizons/earth.txt", 3, 1.0}, {"horizons/neptune_barycenter.txt", 9, 0.0}}) {
    const Scene scene = load_scene({.name = "solar-system", .add = {public_file(name)}});
    const Bodies& bodies = scene.start.bodies;
    EXPECT_EQ(bodies.size(), 10);
    EXPECT_THAT(all_of(scene.notes), HasSubstr("already"));
    const Vec3d km = (bodies.position[index] - about_sun * bodies.position[0]) * 149597870.7;
    EXPECT_LT(norm(km - load_scene({public_file(name)}).start.bodies.position[0]), 3000) << name;
  }
}

TEST(Horizons, CeresGoesOnToItsLastRecord) {
  NBODY_REQUIRE_PUBLIC_FILES();
  Simulation simulation(
      load_scene({.name = "solar-system", .add = {public_file("horizons/ceres_vectors_range.txt")}})
          .start);
  simulation.advance({.until = 30 / 365.25});
  const Vec3d last{-1.128387470845915, 2.311682815778683, 0.2809145935195726};
  EXPECT_LT(norm(from_sun(simulation.bodies()) - last) * 149597870.7, 1);
}

}  // namespace
}  // namespace nbody::test
