#include "sim/io/losses.hpp"

#include <fmt/format.h>

namespace nbody::io {

Losses lost_context(const Scene& scene, std::string_view format) {
  Losses losses;
  const bool named_units = scene.units.physical() && scene.units.name() != "custom";
  if (named_units && scene.G() == parse_units(scene.units.name()).G()) {
    losses.push_back(fmt::format("{} holds no units: read the file with --units {}.", format,
                                 scene.units.name()));
  } else if (scene.G() != 1) {
    losses.push_back(
        fmt::format("{} holds no units: read the file with -G {}.", format, scene.G()));
  }
  if (scene.start.clock.step > 0 || scene.start.settings.dt || scene.start.settings.integrator) {
    losses.push_back(fmt::format(
        "{} holds no settings: a run goes on exactly only from an .hdf5 snapshot.", format));
  }
  for (const Obstacle& obstacle : scene.obstacles) {
    if (obstacle.kind == Obstacle::Kind::unbound) continue;
    losses.push_back(fmt::format("{} cannot record that {}.", format, obstacle.reason));
  }
  return losses;
}

}  // namespace nbody::io
