#pragma once

#include "app/window/ui/canvas.hpp"

namespace nbody::gui {

enum class Icon : std::uint8_t { play, pause, step, reset, close, help, panel, down, right };

// `size` is half the icon's width.
void draw_icon(ImDrawList& list, Icon icon, glm::vec2 centre, float size, ImU32 colour);

}  // namespace nbody::gui
