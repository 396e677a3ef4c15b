#include "app/window/stage/look.hpp"

#include <algorithm>

namespace nbody::gui {

Look Look::of(const View& view) {
  const auto mode = std::ranges::find(kColourModes, view.colour_by.value_or("group"));
  return {.colour_by = static_cast<ColourBy>(mode - kColourModes.begin()),
          .dark_matter = view.dark_matter.value_or(false),
          .trails = view.trails.value_or(true),
          .names = view.names.value_or(true),
          .velocity_arrows = view.velocity_arrows.value_or(false),
          .force_arrows = view.force_arrows.value_or(false)};
}

void Look::write_to(View& view) const {
  view.colour_by = kColourModes.at(static_cast<std::size_t>(colour_by));
  view.dark_matter = dark_matter;
  view.trails = trails;
  view.names = names;
  view.velocity_arrows = velocity_arrows;
  view.force_arrows = force_arrows;
}

}  // namespace nbody::gui
