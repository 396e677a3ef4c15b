#include <gtest/gtest.h>

#include <cstring>

#include "tests/io/scratch.hpp"

namespace nbody::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* kHeader = "mass,x,y,z,vx,vy,vz\n";
constexpr const char* kRows = "1.5,0.25,-2,3,0.125,0,-0.5\n2,-4,5.5,6e-3,0,0.75,0\n";

std::string clean() { return std::string(kHeader) + kRows; }
std::string bare_rows() { return replaced(kRows, ",", " "); }

void expect_the_two_bodies(const std::string& text, const SourceRequest& request = {}) {
  SCOPED_TRACE(text);
  Bodies bodies;
  ASSERT_NO_THROW(bodies = load_bytes(text, request).start.bodies);
  EXPECT_THAT(bodies.mass, ElementsAre(1.5, 2));
  EXPECT_THAT(bodies.position, ElementsAre(Vec3d{0.25, -2, 3}, Vec3d{-4, 5.5, 6e-3}));
  EXPECT_THAT(bodies.velocity, ElementsAre(Vec3d{0.125, 0, -0.5}, Vec3d{0, 0.75, 0}));
}

TEST(Table, IsReadByColumnNameInAnyOrder) {
  const std::string text =
      "vz,Name,x,note,y,z,ID,vx,vy,m\n-0.5,A,0.25,hello,-2,3,18446744073709551615,0.125,0,1.5\n"
      "0,\"B, \"\"the\"\" second\",-4,,5.5,6e-3,7,0,0.75,2\n";
  expect_the_two_bodies(text);
  const Scene scene = load_bytes(text);
  EXPECT_THAT(scene.start.bodies.id, ElementsAre(UINT64_MAX, 7));
  EXPECT_THAT(scene.start.bodies.name, ElementsAre("A", "B, \"the\" second"));
  EXPECT_THAT(all_of(scene.notes), HasSubstr("note"));
}

TEST(Table, ReadsAlikeHoweverASpreadsheetSavesIt) {
  std::string wide = "\xff\xfe";
  for (const char c : replaced(clean(), ",", "\t")) wide += {c, '\0'};
  for (const std::string& text : {
           clean(),
           wide,
           "\xef\xbb\xbf" + replaced(clean(), "\n", "\r\n"),
           replaced(clean(), "\n", "\r"),
           replaced(replaced(clean(), ",", ";"), ".", ","),
           replaced(replaced(clean(), ",", "\t"), ".", ","),
           replaced(clean(), ",", " , "),
           replaced(clean(), ",", "   "),
           replaced(clean(), "\n", ",,\n,,,,,,,,\n\n"),
           replaced(clean(), "\n", "\n\u00a0\n\u00a0,\u00a0,\r \n"),
           "My 2 stars, 2024,,,,,,\n,,,,,,\n" + clean(),
           "```csv\n" + clean() + "```\n",
           "mass,x,y,z,vx,vy,vz,\"my\r\nnotes\"\n" + replaced(kRows, "\n", ",\"a,\n\"\"b\"\"\"\n"),
           "\" " + replaced(replaced(clean(), ",", " \",\" "), "\n", " \"\n\" ") + "\"",
           "sep=,\n" + clean() + "# the end",
           "MASS,X,Y,Z,V_x,V_y,V_z\n" + std::string(kRows),
           "\"" + replaced(replaced(clean(), ",", "\",\""), "\n", "\"\n\"") + "\"",
           kHeader + replaced(kRows, "-", "\u2212"),
           kHeader + replaced(replaced(kRows, "6e-3", "6.0D-03"), "1.5", "+1.5"),
           "# mass x y z vx vy vz\n" + bare_rows(),
           kHeader + std::string("-,-,-,-,-,-,-\n") + kRows,
           replaced(replaced(clean(), ",", ";"), "0.", "0,"),
       }) {
    expect_the_two_bodies(text);
  }
}

TEST(Table, WithoutAHeaderHasSevenColumnsOrAnIdAndSeven) {
  const std::string with_ids = "10 " + replaced(bare_rows(), "\n2 ", "\n20 2 ");
  for (const std::string& rows : {bare_rows(), std::string(kRows), with_ids}) {
    for (const char* lead : {"", "2\n", "2\n0.5\n", "2 0.5\n", "2\n3\n0.5\n"}) {
      expect_the_two_bodies(lead + rows);
      EXPECT_EQ(load_bytes(lead + rows).start.clock.time, std::strlen(lead) > 2 ? 0.5 : 0);
    }
  }
  EXPECT_THAT(load_bytes(with_ids).start.bodies.id, ElementsAre(10, 20));
  EXPECT_THAT(load_bytes("-1 " + replaced(bare_rows(), "\n2 ", "\n-1 2 ")).start.bodies.id,
              ElementsAre(0, 1));
  expect_the_two_bodies("2\n" + bare_rows() + "These are 2 stars.\n");
}

TEST(Table, WhoseFirstRowHoldsNoValuesIsRefused) {
  EXPECT_THAT(refusal("0\n0\n0\n\u00a0\n"), HasSubstr("no bodies"));
  EXPECT_THAT(refusal("0\n0\n0\n\t# a remark\n"), HasSubstr("line 4"));
}

TEST(Table, InAnotherLayoutNeedsItsColumnsNamed) {
  const std::string rows = "1.5 9 0.125 0 -0.5 0.25 -2, 3\n2 9 0 0.75 0 -4 5.5 6e-3\n";
  EXPECT_THAT(refusal(rows), HasSubstr("--columns"));
  expect_the_two_bodies(rows, {.columns = "m,_,vx,vy,vz,x,y,z"});
  expect_the_two_bodies(rows, {.columns = "mass radius vx vy vz x y z"});
  EXPECT_THAT(refusal(rows, {.columns = "m,r,vx,vy,vz,x,y,z"}), HasSubstr("no column \"r\""));
  EXPECT_THAT(refusal(rows, {.columns = "m,vx,vy,vz,x,y,z"}), HasSubstr("8 values"));

  const std::string foreign = "a,b,c,d,e,f,g\n" + std::string(kRows);
  EXPECT_THAT(refusal(foreign), HasSubstr("--columns"));
  expect_the_two_bodies(foreign, {.columns = "m,x,y,z,vx,vy,vz"});
  EXPECT_THAT(refusal("-1 2 3 0 0 0 5\n4 5 6 0 0 0 5\n"), HasSubstr("--columns"));
  EXPECT_THAT(refusal("1 0.1 2 3 0 0 0 5\n1 0.1 5 6 0 0 0 5\n"), HasSubstr("--columns"));
}

TEST(Table, InTheCourseFormatIsFlatAndInSiUnits) {
  for (const char* end : {" earth.gif", " 0 255 0", ""}) {
    const Scene scene = load_bytes(
        replaced("2\n2.5E11\n1.5e11 0 0 3e4 6e24@\n\n0.0 0 0 0 2e30@\nProse.\n", "@", end));
    EXPECT_THAT(scene.start.bodies.mass, ElementsAre(6e24, 2e30));
    EXPECT_EQ(scene.start.bodies.velocity[0], (Vec3d{0, 3e4, 0}));
    EXPECT_EQ(scene.G(), 6.6743e-11);
    EXPECT_EQ(scene.start.clock.time, 0);
  }
  EXPECT_THAT(refusal("1\n1e999\n0 0 0 0 2e30\n"), HasSubstr("radius is not a finite number"));
  // Either bodies at rest with IDs at time 5, or black ones in two dimensions.
  EXPECT_THAT(refusal("2\n5\n0 1 1 2 3 0 0 0\n1 1 4 5 6 0 0 0\n"), HasSubstr("--columns"));
}

TEST(Table, MayBeANemoOrTipsySnapshot) {
  const std::string nemo = "2\n3\n0.5\n1.5\n2\n0.25 -2 3\n-4 5.5 6e-3\n0.125 0 -0.5\n0 0.75 0\n";
  expect_the_two_bodies(nemo);
  expect_the_two_bodies(nemo + nemo);
  EXPECT_EQ(load_bytes(nemo).start.clock.time, 0.5);
  EXPECT_THAT(refusal(nemo.substr(0, nemo.size() - 3)), HasSubstr("14 numbers, but there are 13"));
  expect_the_two_bodies(
      "2 0 1\n3\n0.5\n" +
      replaced("1.5 2 0.25 -4 -2 5.5 3 6e-3 0.125 0 0 0.75 -0.5 0 .1 .1", " ", "\n"));
}

TEST(Table, TakesItsUnitsFromItsHeadings) {
  const std::string solar = "mass (Msun),x [AU],y [AU],z [AU],vx (AU/yr),vy (AU/yr),vz (AU/yr)\n";
  EXPECT_NEAR(load_bytes(solar + kRows).G(), 39.4769, 1e-4);
  EXPECT_EQ(load_bytes(kHeader + std::string("kg,m,m,m,m/s,m/s,m/s\n") + kRows).units, kSiUnits);
  EXPECT_THAT(refusal(replaced(solar, "y [AU]", "y [km]") + kRows), HasSubstr("one unit"));
  EXPECT_EQ(load_bytes("mass_kg,x_m,y_m,z_m,vx_m_s,vy_m_s,vz_m_s\n" + std::string(kRows)).units,
            kSiUnits);
  const std::string sheet =
      replaced(replaced(solar, "Msun", "10^24 kg"), "AU/yr", "km s-1") + kRows;
  EXPECT_EQ(load_bytes(sheet).units, (Units{si::kAu, si::kAu / 1000, 1e24}));

  const std::string partly = replaced(solar, "Msun", "stone") + kRows;
  EXPECT_THAT([&] { require_runnable(load_bytes(partly)); }, throws_with<InputError>("--units"));
  EXPECT_TRUE(load_bytes(partly, {.units = "solar"}).obstacles.empty());
}

TEST(Table, WithoutVelocitiesCannotBeRunUnlessAtRest) {
  const std::string text = "m,x,y,z\n1,0,0,0\n1,1,0,0\n";
  EXPECT_THAT([&] { require_runnable(load_bytes(text)); }, throws_with<InputError>("--at-rest"));
  EXPECT_TRUE(load_bytes(text, {.at_rest = true}).obstacles.empty());
  expect_the_two_bodies(clean(), {.at_rest = true});
}

TEST(Table, MayBeAFlyByButNotASystemThatPlainlyLacksItsUnits) {
  const auto obstacles = [](const char* speed) {
    return load_bytes(kHeader + replaced("1,0,0,0,0,0,0\n1e-6,1,0,0,0,@,0\n", "@", speed))
        .obstacles;
  };
  EXPECT_TRUE(obstacles("20").empty());
  ASSERT_EQ(obstacles("6.28").size(), 1);
  EXPECT_EQ(obstacles("6.28")[0].units, "solar");
}

TEST(Table, NamesTheFileLineAndColumnOfAMistake) {
  for (const auto& [row, where] : std::initializer_list<std::pair<const char*, const char*>>{
           {"1,2,three,4,5,6,7", "line 4, column 3 (y): \"three\" is not a number"},
           {"1,2,3,4,5,6", "line 4, column 7 (vz): the value is missing"},
           {"1,2,,4,5,6,7", "line 4, column 3"},
           {"1,2,3,4,5,6,7,8", "line 4, column 8"},
           {"1,2,3,nan,5,6,7", "line 4, column 4"},
           {"1,2,3,1e999,5,6,7", "line 4, column 4"},
           {"-1,2,3,4,5,6,7", "line 4, column 1 (mass): \"-1\" is negative"},
           {"#REF!,2,3,4,5,6,7", "line 4, column 1"},
           {"\"1,234.5\",2,3,4,5,6,7", "thousands"},
           {"\"1,234\",2,3,4,5,6,7", "line 4"}}) {
    EXPECT_THAT(refusal(clean() + row), AllOf(HasSubstr("input: "), HasSubstr(where)));
  }
  EXPECT_THAT(refusal("m;x;y\n0,5;1.234;0\n"), HasSubstr("\"1.234\" could"));
  EXPECT_THAT(refusal("m\tx\ty\n5\t1,234\t0\n"), HasSubstr("\"1,234\" could"));
  EXPECT_THAT(refusal("m;x;y\n2;1.234;0\n"), HasSubstr("\"1.234\" could"));
  EXPECT_THAT(refusal("m;x;y\n2;1\u00a0234;0\n"), HasSubstr("thousands"));
  EXPECT_THAT(refusal("name,m,x,y\n\"open,1,2\n"), HasSubstr("left open"));
  EXPECT_THAT(refusal("name,m,x,y\n\"a\n\nb\",1,2,3\nc,1,2,x\n"), HasSubstr("line 5, column 4"));
  EXPECT_THAT(refusal("name,m,x,y\na,1,2,3\nb,2,3,4\nTotal,3,5,7\n"),
              HasSubstr("sum of the others"));
  EXPECT_THAT(refusal("0,1,2,3,4,5,6\n" + std::string(kRows)), HasSubstr("number the columns"));
  EXPECT_THAT(refusal("1 a b c d 6 7\n" + bare_rows()), HasSubstr("line 1"));
  EXPECT_THAT(refusal("mass,x,y,z,vx,vy\n1,2,3,4,5,6\n"), HasSubstr("no column vz"));
  EXPECT_THAT(refusal("mass,x,X,y\n1,2,3,4\n"), HasSubstr("more than one column for x"));
  EXPECT_THAT(refusal(kHeader), HasSubstr("no bodies"));
  EXPECT_THAT(refusal(""), HasSubstr("empty"));
  EXPECT_THAT(refusal("3\n" + bare_rows()), HasSubstr("counts 3 bodies but has 2 rows"));
  EXPECT_THAT(refusal("1\n" + bare_rows()), HasSubstr("counts 1 bodies but has 2 rows"));
  EXPECT_THAT(refusal("4294967301\n" + bare_rows()), HasSubstr("limit"));
}

TEST(Table, ReportsTheFirstMistakeOfALargeFile) {
  std::string text = kHeader;
  for (int row = 0; row < 100000; ++row) text += row == 60000 || row == 99000 ? "1,2,3\n" : kRows;
  EXPECT_THAT(refusal(text), HasSubstr("line 120002, column 4"));
}

}  // namespace
}  // namespace nbody::test
