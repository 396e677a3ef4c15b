#include "sim/scenes/solar_system.hpp"

#include <array>

#include "embedded/assets.hpp"
#include "sim/io/read.hpp"
#include "sim/scenes/generators.hpp"
#include "sim/scenes/transform.hpp"

namespace nbody::scenes {
namespace {

struct Look {
  const char* name;
  Vec3f colour;
};

constexpr std::array kLooks{
    Look{"Sun", {1.00F, 0.87F, 0.55F}},     Look{"Mercury", {0.66F, 0.63F, 0.60F}},
    Look{"Venus", {0.93F, 0.84F, 0.64F}},   Look{"Earth", {0.33F, 0.58F, 0.95F}},
    Look{"Moon", {0.78F, 0.78F, 0.78F}},    Look{"Mars", {0.86F, 0.44F, 0.27F}},
    Look{"Jupiter", {0.85F, 0.70F, 0.53F}}, Look{"Saturn", {0.92F, 0.83F, 0.60F}},
    Look{"Uranus", {0.62F, 0.87F, 0.90F}},  Look{"Neptune", {0.36F, 0.48F, 0.92F}}};

}  // namespace

Vec3d equatorial_to_ecliptic(const Vec3d& v) {
  constexpr double kObliquity = 84381.448 / 3600;  // IAU 1976, as JPL Horizons uses it.
  return turn_about_x(v, -kObliquity);
}

Scene make_solar_system(const Recipe& /*recipe*/) {
  constexpr std::string_view kTable = "data/de421-2000-01-01.csv";
  constexpr double kJ2000 = 2451545;
  Scene scene =
      io::read_particles({embedded::assets().at(kTable), kTable, {.gravity_given = true}});
  Bodies& bodies = scene.start.bodies;
  // The table is in AU and days, with GM for the mass.
  const double sun = bodies.mass[0];
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    bodies.mass[i] /= sun;
    bodies.position[i] = equatorial_to_ecliptic(bodies.position[i]);
    bodies.velocity[i] = equatorial_to_ecliptic(bodies.velocity[i]) * (si::kYear / si::kDay);
  }
  scene.units = kSolarUnits;
  scene.julian_date = kJ2000;
  scene.view = {.radius = 5.5, .elevation = 40, .speed = 0.25};
  for (const Look& look : kLooks) scene.view.colours[look.name] = look.colour;
  return scene;
}

}  // namespace nbody::scenes
