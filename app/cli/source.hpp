#pragma once

#include "app/cli/document.hpp"
#include "app/options/source_options.hpp"

namespace nbody::cli {

// Loads the source that the command line names, and tells the user how it was read.
inline Scene load_source(const CommandLine& line, const SourceRequest& request,
                         Document& document) {
  const Stopwatch watch;
  Scene scene = load_scene(request);
  document["load_seconds"] = watch.ms() / 1000;
  apply_typed_auto(line, scene.start);
  document.note(scene.notes);
  return scene;
}

// For the commands that go on where `run` would refuse.
inline void note_obstacles(const Scene& scene, Document& document) {
  for (const Obstacle& obstacle : scene.obstacles) {
    document.note({"This source cannot be run as it is, because " + obstacle.reason + ": " +
                   obstacle.remedy + "."});
  }
}

}  // namespace nbody::cli
