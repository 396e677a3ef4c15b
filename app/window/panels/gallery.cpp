#include <algorithm>

#include "app/window/actions.hpp"
#include "app/window/panels/panels.hpp"

namespace nbody::gui {
namespace {

bool draw_card(Ui& ui, const SceneInfo& scene, float width, ImU32 colour) {
  const glm::vec2 corner = xy(ImGui::GetCursorScreenPos());
  const glm::vec2 size(width, ui.px(78));
  const bool pressed = ImGui::InvisibleButton(scene.name.c_str(), im(size));
  ui.describe("gallery/" + scene.name, "From a terminal: nbody " + scene.name);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(im(corner), im(corner + size),
                     ImGui::IsItemHovered() ? ui.theme().hover : ui.theme().field, ui.px(8));
  list.AddCircleFilled(im(corner + glm::vec2(ui.px(17), ui.px(18))), ui.px(4.5F), colour);
  list.PushClipRect(im(corner), im(corner + size - ui.px(3)), true);
  ui.write(list, corner + glm::vec2(ui.px(29), ui.px(10)), scene.title, ui.theme().text,
           kHeadingType);
  list.AddText(nullptr, ui.px(13), im(corner + glm::vec2(ui.px(12), ui.px(31))), ui.theme().muted,
               scene.description.c_str(), nullptr, width - ui.px(24));
  list.PopClipRect();
  return pressed;
}

void draw_cards(Context& context, std::string_view heading, std::span<const SceneInfo> scenes,
                bool lessons) {
  Ui& ui = context.ui;
  ui.text(heading, ui.theme().muted, kHeadingType);
  const int columns = std::max(1, static_cast<int>(Ui::share(1) / ui.px(270)));
  const float width = Ui::share(columns);
  for (std::size_t k = 0; k < scenes.size(); ++k) {
    if (k % columns != 0) ImGui::SameLine();
    if (draw_card(ui, scenes[k], width, ui.theme().colour(lessons ? 1 : 0))) {
      action::open_built_in(context, scenes[k].name, !lessons && scenes[k].default_bodies > 0);
    }
  }
}

}  // namespace

void draw_gallery(Context& context) {
  draw_cards(context, "Lessons", lesson_table(), true);
  ImGui::Spacing();
  draw_cards(context, "Scenes", scene_table(), false);
}

}  // namespace nbody::gui
