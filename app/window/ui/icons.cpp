#include "app/window/ui/icons.hpp"

#include <initializer_list>

namespace nbody::gui {

void draw_icon(ImDrawList& list, Icon icon, glm::vec2 centre, float size, ImU32 colour) {
  const float weight = size * 0.26F;
  const auto at = [&](float x, float y) { return im(centre + size * glm::vec2(x, y)); };
  const auto bar = [&](float left, float right) {
    list.AddRectFilled(at(left, -0.85F), at(right, 0.85F), colour, weight / 2);
  };
  const auto triangle = [&](float base, float tip) {
    const float side = tip > base ? 0.92F : -0.92F;  // ImGui smooths only clockwise outlines.
    list.AddTriangleFilled(at(base, -side), at(tip, 0), at(base, side), colour);
  };
  const auto stroke = [&](std::initializer_list<ImVec2> points) {
    list.AddPolyline(points.begin(), static_cast<int>(points.size()), colour, 0, weight);
  };

  switch (icon) {
    case Icon::play:
      triangle(-0.6F, 0.95F);
      break;
    case Icon::pause:
      bar(-0.7F, -0.2F);
      bar(0.2F, 0.7F);
      break;
    case Icon::step:
      triangle(-0.85F, 0.45F);
      bar(0.5F, 0.85F);
      break;
    case Icon::reset:
      list.PathArcTo(at(0, 0), 0.8F * size, -2.4F, 2.75F);
      list.PathStroke(colour, 0, weight);
      list.AddTriangleFilled(at(-1.05F, -1), at(-0.2F, -0.2F), at(-1.05F, -0.1F), colour);
      break;
    case Icon::close:
      stroke({at(-0.7F, -0.7F), at(0.7F, 0.7F)});
      stroke({at(-0.7F, 0.7F), at(0.7F, -0.7F)});
      break;
    case Icon::help:
      list.PathArcTo(at(0, -0.42F), 0.48F * size, -3.1F, 1.0F);
      list.PathLineTo(at(0, 0.2F));
      list.PathLineTo(at(0, 0.42F));
      list.PathStroke(colour, 0, weight);
      list.AddCircleFilled(at(0.05F, 0.9F), 0.7F * weight, colour);
      break;
    case Icon::panel:
      list.AddRect(at(-1, -0.8F), at(1, 0.8F), colour, weight, 0, 0.8F * weight);
      list.AddRectFilled(at(0.3F, -0.75F), at(0.95F, 0.75F), colour);
      break;
    case Icon::down:
      stroke({at(-0.8F, -0.4F), at(0, 0.4F), at(0.8F, -0.4F)});
      break;
    case Icon::right:
      stroke({at(-0.4F, -0.8F), at(0.4F, 0), at(-0.4F, 0.8F)});
      break;
  }
}

}  // namespace nbody::gui
