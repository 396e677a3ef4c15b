#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/vec3.hpp"

namespace nbody {

// How a scene asks to be seen. The window chooses whatever is left empty.
struct View {
  std::optional<double> radius;     // Half the height of the picture at the target, as a length.
  std::optional<double> azimuth;    // Degrees about the z axis; at 0 the x axis points right.
  std::optional<double> elevation;  // Degrees above the x-y plane; 90 looks down on it.
  std::optional<Vec3d> target;
  std::string follow;                  // The name of a body to keep in the middle.
  std::vector<std::string> turn_with;  // None or two names: the camera turns with that pair.
  std::string select;                  // The name of a body whose state and orbit are shown.
  std::optional<double> speed;         // The scene's time that passes in a second of playback.
  std::optional<double> trail_time;    // How far back trails reach, in the scene's time.
  std::optional<bool> paused;
  std::optional<bool> trails;
  std::optional<double> sweep;  // Shades what the selected body sweeps out in each such time.
  std::optional<bool> names;
  std::optional<bool> velocity_arrows;
  std::optional<bool> force_arrows;
  std::optional<bool> dark_matter;
  std::optional<std::string> colour_by;  // One of kColourModes.
  std::map<std::string, Vec3f> colours;  // By the name of a body or a group; sRGB from 0 to 1.

  bool operator==(const View&) const = default;
};

// A copy of the scene that runs beside it and differs in one way.
struct Twin {
  std::optional<std::string> integrator;
  double nudge = 0;                  // A length, added to the first body's x.
  bool without_dark_matter = false;  // Its dark bodies are massless.

  bool operator==(const Twin&) const = default;
};

struct Lesson {
  std::string text;
  std::string question;
  std::vector<std::string> controls;  // From kLessonControls. Play, pause and reset always show.
  std::vector<std::string> plots;     // From kLessonPlots.
  std::optional<Twin> twin;
  int order = 0;  // Its place in the gallery.
  // The labels of the set-ups that SourceRequest::variant picks from.
  std::vector<std::string> variants;

  bool operator==(const Lesson&) const = default;
};

inline constexpr std::array<std::string_view, 3> kColourModes{"group", "speed", "mass"};

inline constexpr auto kLessonControls = std::to_array<std::string_view>({
    "speed",       // Playback speed
    "timeline",    // Rewinding
    "bodies",      // The body count of a generated scene
    "integrator",  //
    "step",        // dt
    "softening",   //
    "edit",        // A body's mass, position and velocity; adding and deleting
    "orbit",       // The selected body's state and orbital elements
    "trails",      //
    "arrows",      // Velocity and force arrows
    "frame",       // Following a body, or turning with a pair
    "colour",      //
    "dark-matter",
    "twin",
    "backend",  // CPU or GPU, the solver and the precision
});

inline constexpr auto kLessonPlots = std::to_array<std::string_view>({
    "energy",            // Kinetic, potential and total
    "energy-error",      //
    "momentum",          //
    "angular-momentum",  //
    "virial-ratio",      //
    "radii",             // Lagrangian radii
    "separation",        // Between the scene and its twin
    "speed",             // Of the selected body
    "distance",          // Of the selected body from the heaviest
    "swept-area",        // By the selected body in unit time, for Kepler's second law
    "lead-angle",        // Of the selected body ahead of the second heaviest, for Trojans
    "periods",           // Period against semi-major axis, for Kepler's third law
    "rotation-curve",    //
    "timings",
});

}  // namespace nbody
