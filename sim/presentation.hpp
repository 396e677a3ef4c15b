#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sim/vec3.hpp"

namespace nbody {

enum class ColorBy : std::uint8_t { group, speed, mass };

// How a scene asks to be shown. Lengths and times are in its own units, and bodies go by name.
// The window works out whatever is left empty.
struct View {
  std::optional<Vec3d> target;      // The point in the middle of the picture.
  std::optional<double> radius;     // Of the sphere about the target that just fits the picture.
  std::optional<double> azimuth;    // Degrees about z. At 0, x points to the right.
  std::optional<double> elevation;  // Degrees above the x-y plane. At 90, y points up.
  std::optional<std::string> follow;
  std::optional<std::array<std::string, 2>> turn_with;  // A pair that is to stand still.
  std::optional<std::string> select;                    // The body whose orbit is shown.

  std::optional<double> pace;   // The time that passes in a second of playing.
  std::optional<double> trail;  // The time that trails reach back; 0 for none.
  std::optional<double> sweep;  // Shades what the selected body sweeps out in each such time.
  bool paused = false;
  bool names = true;
  bool velocity_arrows = false;
  bool force_arrows = false;
  bool dark_matter = false;
  ColorBy color_by = ColorBy::group;
  std::map<std::string, std::uint32_t> colors;  // 0xRRGGBB, by the name of a body or a group.

  bool operator==(const View&) const = default;
};

// A second run beside the scene, from the same state.
struct Twin {
  std::optional<std::string> integrator;
  double nudge = 0;  // How far its first body is moved along x, as a share of the system's size.

  bool operator==(const Twin&) const = default;
};

// The controls that a lesson can put beside its text.
enum class Control : std::uint8_t {
  bodies,
  hardware,
  integrator,
  dt,
  softening,
  twin,
  arrows,
  trails,
  color,
  dark_matter,
  frame,  // Standing still, following a body or turning with a pair.
  edit,   // Adding bodies and undoing.
};

inline constexpr std::array<const char*, 12> kControlNames{
    "bodies", "hardware", "integrator", "dt",          "softening", "twin",
    "arrows", "trails",   "color",      "dark-matter", "frame",     "edit"};

struct Lesson {
  std::string text;
  std::string question;
  std::vector<Control> controls;
  std::vector<std::string> plots;     // Names from the plot table.
  std::vector<std::string> variants;  // Labels of the scene's alternatives; the first is default.

  bool operator==(const Lesson&) const = default;
};

}  // namespace nbody
