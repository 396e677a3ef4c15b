#pragma once

#include <gtest/gtest.h>

#include <algorithm>

#include "sim/analysis/plots.hpp"
#include "sim/scenes/source.hpp"

namespace nbody::test {

// A lesson as the window runs it, read through the plots that its pupils see.
class LessonRun {
 public:
  explicit LessonRun(Scene scene)
      : scene_(std::move(scene)), simulation_(scene_.start), start_(simulation_.totals()) {}

  LessonRun& at(double time) {
    simulation_.advance({.until = time});
    return *this;
  }

  const Bodies& bodies() { return simulation_.bodies(); }

  std::size_t index(const std::string& name) {
    return std::ranges::find(bodies().name, name) - bodies().name.begin();
  }

  std::vector<Curve> curves(std::string_view plot, const std::string& body = {}) {
    const std::size_t selected = index(body.empty() ? scene_.view.select : body);
    return find_plot(plot)->measure({simulation_, start_, simulation_.totals(), selected});
  }

  double value(std::string_view plot, const std::string& body = {}) {
    return curves(plot, body).at(0).y.at(0);
  }

 private:
  Scene scene_;
  Simulation simulation_;
  Totals start_;
};

inline Scene lesson(const std::string& name, std::size_t variant = 0,
                    std::optional<std::uint64_t> bodies = {}) {
  return load_scene({.name = name, .bodies = bodies, .variant = variant});
}

inline Scene twin_of(Scene scene) {
  const Twin& twin = scene.lesson.value().twin.value();
  if (twin.integrator) scene.start.settings.integrator = twin.integrator;
  scene.start.bodies.position[0].x += twin.nudge;
  return scene;
}

}  // namespace nbody::test
