#pragma once

#include <span>
#include <string_view>

#include "app/window/context.hpp"

namespace nbody::gui {

struct Shortcut {
  ImGuiKeyChord chord;
  std::string_view keys;
  std::string_view meaning;  // Empty for one that shares the help line of the row before.
  void (*run)(Context&);
};

// It drives the keyboard and the help sheet alike.
std::span<const Shortcut> shortcut_table();

void run_shortcuts(Context& context);

}  // namespace nbody::gui
