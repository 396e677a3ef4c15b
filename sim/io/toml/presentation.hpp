#pragma once

#include <string>
#include <string_view>

#include "sim/io/toml/section.hpp"
#include "sim/scene.hpp"

// The tables [camera], [colours] and [lesson], which scene files and snapshots share.
namespace nbody::io {

// Lays what the document says over the scene's own view.
void read_view(const Section& document, View& view);
std::optional<Lesson> read_lesson(const Section& document);

// From [settings], or from a lesson's twin.
std::optional<std::string> read_integrator(const Section& section);

void presentation_from_toml(std::string_view toml, Scene& scene);
std::string presentation_to_toml(const Scene& scene);

}  // namespace nbody::io
