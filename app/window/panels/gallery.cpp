#include <algorithm>
#include <cmath>

#include "app/window/actions.hpp"
#include "app/window/panels/panels.hpp"

namespace nbody::gui {
namespace {

bool draw_card(Context& context, const SceneInfo& scene, float width, bool described) {
  Ui& ui = context.ui;
  const glm::vec2 corner = xy(ImGui::GetCursorScreenPos());
  const glm::vec2 picture(width, std::round(width / Thumbnails::kAspect));
  const glm::vec2 size = picture + glm::vec2(0, ui.px(described ? 92 : 30));
  const bool pressed = ImGui::InvisibleButton(scene.name.c_str(), im(size));
  ui.describe("gallery/" + scene.name,
              scene.description + ".\nFrom a terminal: nbody " + scene.name);

  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float rounding = ui.px(8);
  list.AddRectFilled(im(corner), im(corner + size),
                     ImGui::IsItemHovered() ? ui.theme().hover : ui.theme().field, rounding);
  if (const auto texture = context.desk.thumbnails.of(scene.name)) {
    const glm::vec2 inset(ui.px(3));
    list.AddImageRounded(*texture, im(corner + inset), im(corner + picture - inset), {0, 0}, {1, 1},
                         IM_COL32_WHITE, 0.7F * rounding);
  }
  list.PushClipRect(im(corner), im(corner + size - ui.px(3)), true);
  glm::vec2 pen = corner + glm::vec2(ui.px(10), picture.y + ui.px(4));
  const auto write = [&](const std::string& words, float height, ImU32 colour) {
    const float wrap = width - ui.px(18);
    list.AddText(nullptr, height, im(pen), colour, words.c_str(), nullptr, wrap);
    pen.y += ImGui::GetFont()->CalcTextSizeA(height, FLT_MAX, wrap, words.c_str()).y + ui.px(3);
  };
  write(scene.title, ui.px(15), ui.theme().text);
  if (described) write(scene.description, ui.px(13), ui.theme().muted);
  list.PopClipRect();
  return pressed;
}

void draw_cards(Context& context, std::string_view heading, std::span<const SceneInfo> scenes,
                bool lessons) {
  Ui& ui = context.ui;
  ui.text(heading, ui.theme().muted, kHeadingType);
  const int columns = std::max(1, static_cast<int>(Ui::share(1) / ui.px(lessons ? 170 : 145)));
  const float width = Ui::share(columns);
  for (std::size_t k = 0; k < scenes.size(); ++k) {
    if (k % columns != 0) ImGui::SameLine();
    if (draw_card(context, scenes[k], width, lessons)) {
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
