#include "app/window/ui/canvas.hpp"

#include <imgui_impl_opengl3.h>
#include <implot.h>

#include <cfloat>
#include <glm/common.hpp>

#include "embedded/fonts.hpp"

namespace nbody::gui {
namespace {

ImFont* add_font(std::string_view file) {
  const std::string_view bytes = embedded::fonts().at(file);
  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  return ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(bytes.data()),
                                                    static_cast<int>(bytes.size()), 0, &config);
}

void draw_layer(bool background) {
  ImDrawData layer = *ImGui::GetDrawData();
  layer.CmdLists.clear();
  for (ImDrawList* list : ImGui::GetDrawData()->CmdLists) {
    if ((std::string_view(list->_OwnerName) == "##Background") == background)
      layer.CmdLists.push_back(list);
  }
  layer.CmdListsCount = layer.CmdLists.Size;
  ImGui_ImplOpenGL3_RenderDrawData(&layer);
}

}  // namespace

Canvas::Canvas() {
  ImGui::CreateContext();
  ImPlot::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  fonts_ = {add_font("Ubuntu-R.ttf"), add_font("Ubuntu-M.ttf"), add_font("UbuntuMono-R.ttf")};
  ImGui_ImplOpenGL3_Init("#version 330");
}

Canvas::~Canvas() {
  ImGui_ImplOpenGL3_Shutdown();
  ImPlot::DestroyContext();
  ImGui::DestroyContext();
}

void Canvas::begin_frame(const Theme& theme, float scale) {
  if (&theme != theme_ || scale != scale_) apply_theme(theme, scale);
  theme_ = &theme;
  scale_ = scale;
  ImGui_ImplOpenGL3_NewFrame();
  ImGui::NewFrame();
}

void Canvas::draw_background() {
  ImGui::Render();
  draw_layer(true);
}

void Canvas::draw_windows() { draw_layer(false); }

glm::vec2 Canvas::measure(std::string_view text, Type type) const {
  if (text.empty()) return {0, px(type.size)};
  return xy(
      font(type)->CalcTextSizeA(px(type.size), FLT_MAX, 0, text.data(), text.data() + text.size()));
}

void Canvas::write(ImDrawList& list, glm::vec2 at, std::string_view text, ImU32 colour, Type type,
                   glm::vec2 anchor) const {
  if (text.empty()) return;
  const glm::vec2 corner = glm::round(at - anchor * measure(text, type));
  list.AddText(font(type), px(type.size), im(corner), colour, text.data(),
               text.data() + text.size());
}

}  // namespace nbody::gui
