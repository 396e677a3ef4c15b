#include "sim/scenes/source.hpp"

#include <fmt/format.h>

#include "sim/error.hpp"
#include "sim/io/read.hpp"
#include "sim/scenes/generators.hpp"

namespace nbody {

std::span<const SceneInfo> scene_table() {
  static const std::vector<SceneInfo> table = [] {
    std::vector<SceneInfo> rows;
    for (const scenes::Generator& row : scenes::generator_table()) {
      rows.push_back({std::string(row.name), std::string(row.title), std::string(row.description),
                      row.default_bodies});
    }
    return rows;
  }();
  return table;
}

std::span<const SceneInfo> lesson_table() { return {}; }

Scene load_scene(const SourceRequest& request) {
  if (request.bodies == 0) throw InputError("a scene needs at least one body");
  const scenes::Generator* generator = scenes::find_generator(request.name);
  Scene scene = generator != nullptr
                    ? generate(*generator, {request.bodies.value_or(generator->default_bodies),
                                            request.seed.value_or(scenes::kDefaultSeed)})
                    : io::read_particles(request.name,
                                         {request.columns, request.units || request.settings.G});
  if (request.units) {
    scene.units = parse_units(*request.units);
    scene.start.settings.G = scene.units.G();
  }
  scene.start.settings = scene.start.settings.with(request.settings);
  return scene;
}

void require_runnable(const Scene& scene) {
  std::string message;
  for (const Obstacle& obstacle : scene.obstacles) {
    message += fmt::format("\n  {}: {}", obstacle.reason, obstacle.remedy);
  }
  if (!message.empty()) {
    throw InputError(fmt::format("a run of {} would give a wrong answer:{}", scene.title, message));
  }
}

}  // namespace nbody
