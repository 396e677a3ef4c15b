#pragma once

#include "render/crowd.hpp"
#include "sim/scenes/presentation.hpp"

namespace nbody::gui {

// What the picture shows, and how.
struct Look {
  ColourBy colour_by = ColourBy::group;
  float exposure = 1;
  bool dark_matter = false;
  bool trails = true;
  bool names = true;
  bool velocity_arrows = false;
  bool force_arrows = false;
  bool cells = false;
  bool captions = true;  // The title, the clock, the scale bar and the legend.

  // With what the view asks for, and the usual for the rest.
  static Look of(const View& view);
  void write_to(View& view) const;
};

}  // namespace nbody::gui
