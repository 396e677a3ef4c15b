#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "sim/checkpoint.hpp"
#include "sim/scenes/presentation.hpp"
#include "sim/units.hpp"

namespace nbody {

// A reason why simulating a source would give a wrong answer. It can still be viewed, converted
// and summarised. Loading it again with the option that lifts the obstacle leaves the obstacle out.
struct Obstacle {
  enum class Kind : std::uint8_t {
    unbound,        // G is unknown, and 1 leaves the bodies flying apart: --units or -G.
    no_velocities,  // --at-rest
    cosmological,   // A comoving or periodic box: --isolated.
  };

  Kind kind = Kind::unbound;
  std::string reason;  // "the file holds no velocities"
  std::string remedy;  // "pass --at-rest to start the bodies at rest"
  std::string units;   // For `unbound`: the name of the units that would bind them, if any do.

  bool operator==(const Obstacle&) const = default;
};

// A source once it is loaded: a simulation's start, and what people should know about it.
struct Scene {
  std::string title;
  std::string description;
  std::string format;  // What it was read from, such as "Tipsy" or "built-in scene".
  // `start.settings.G` is empty only if nothing states G. Softenings that a file holds are
  // already in `start.settings.softening`.
  Checkpoint start;
  Units units;
  std::optional<double> julian_date;  // At time 0, if the bodies are the real solar system.
  bool generated = false;             // Whether SourceRequest::bodies and seed bear on it.
  std::vector<Obstacle> obstacles;
  View view;
  std::optional<Lesson> lesson;
  std::vector<std::filesystem::path> inputs;  // Every file that was read for it.
  std::vector<std::string> notes;             // Sentences for the user on how the source was read.

  [[nodiscard]] double G() const { return start.settings.G.value_or(1); }
};

}  // namespace nbody
