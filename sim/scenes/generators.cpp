#include "sim/scenes/generators.hpp"

#include <algorithm>
#include <array>

namespace nbody::scenes {
namespace {

constexpr std::array kGenerators{
    Generator{"collision", "Colliding galaxies",
              "Two spiral galaxies pass, throw out tidal tails and merge", 50000, make_collision},
    Generator{"galaxy", "Spiral galaxy", "A disc, a bulge and a dark halo, near equilibrium", 50000,
              make_galaxy},
    Generator{"plummer", "Plummer sphere", "A star cluster in equilibrium, in Henon units", 16384,
              make_plummer},
    Generator{"cold-collapse", "Cold collapse", "A uniform sphere falls together from rest", 16384,
              make_cold_collapse},
    Generator{"solar-system", "Solar system",
              "The Sun, the planets and the Moon on 1 January 2000, from JPL's DE421", 0,
              make_solar_system},
};

}  // namespace

std::span<const Generator> generator_table() { return kGenerators; }

const Generator* find_generator(std::string_view name) {
  const auto* const found = std::ranges::find(kGenerators, name, &Generator::name);
  return found == kGenerators.end() ? nullptr : found;
}

Scene generate(const Generator& generator, const Recipe& recipe) {
  Scene scene = generator.make(recipe);
  scene.title = generator.title;
  scene.description = generator.description;
  scene.format = "built-in scene";
  scene.generated = generator.default_bodies > 0;
  scene.start.settings.G = scene.units.G();
  return scene;
}

}  // namespace nbody::scenes
