#pragma once

#include <filesystem>

#include "app/window/context.hpp"

namespace nbody::gui {

// Replaces a JSON file with the window's state and the places of its controls, so that a script
// can click them and see what came of it. `settled` says that no input is still taking effect.
void write_report(const Context& context, const std::map<std::string, Spot>& spots, bool settled,
                  const std::filesystem::path& path);

}  // namespace nbody::gui
