#include <algorithm>
#include <glm/common.hpp>

#include "app/window/actions.hpp"
#include "app/window/panels/panels.hpp"

namespace nbody::gui {
namespace {

void draw_header(Context& context) {
  Ui& ui = context.ui;
  const auto opener = [&](const std::string& label, const std::string& tip, Sheet sheet,
                          float width) {
    if (ui.button(label, tip, width, context.desk.sheet == sheet))
      action::toggle_sheet(context, sheet);
    ImGui::SameLine();
  };
  const float width = Ui::share(3) - ui.px(13);
  opener("Lessons", "Choose a lesson or a scene (L).", Sheet::gallery, width);
  opener("Open",
         "Open a snapshot, a table or a scene file (Ctrl+O). You can also drop one on the window.",
         Sheet::open, width);
  opener("Lab", "Race the solvers, and see why GPUs are fast.", Sheet::lab, width);
  if (ui.icon_button("Help", Icon::help, "Keys and gestures (F1).",
                     context.desk.sheet == Sheet::help)) {
    action::toggle_sheet(context, Sheet::help);
  }
}

void draw_sidebar(Context& context) {
  Ui& ui = context.ui;
  const Status& status = context.status;
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
  const Pane pane(
      "sidebar", {context.viewport.size.x, 0}, {0, 0},
      {sidebar_width(ui, context.desk), context.viewport.size.y},
      ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoBackground);  // See Stage::draw.
  ImGui::PopStyleVar();
  draw_header(context);
  ImGui::Separator();

  const std::optional<Lesson>& lesson = status.opened->scene.lesson;
  if (lesson) {
    draw_lesson_panel(context, *lesson);
    if (!ui.section("All controls", "Everything that the lesson leaves out.")) return;
    ImGui::PushID("all");  // Some of them appear twice.
  }
  draw_source_panel(context);
  if (status.plan) {
    ImGui::Separator();
    draw_hardware_panel(context);
    draw_timings_panel(context);
  }
  const auto section = [&](const std::string& label, const std::string& tip,
                           void (*draw)(Context&)) {
    if (ui.section(label, tip)) draw(context);
  };
  section("Picture", "Colours, trails, arrows and the camera.", draw_picture_panel);
  if (status.plan) {
    section("Physics", "The integrator, a twin, and adding bodies.", draw_physics_panel);
    section("Plots", "Energy, momentum and more, as the scene runs.", draw_plots_panel);
  }
  section("Save", "Screenshots, films, scene files and snapshots.", draw_export_panel);
  if (!status.notes.empty())
    section("Notes", "How the source was read, and what was chosen for it.", draw_source_notes);
  section("Settings", "The theme, the size of the type and the timeline's memory.",
          draw_settings_panel);
  if (lesson) ImGui::PopID();
}

void draw_lab(Context& context) { context.desk.lab.draw(context); }

void draw_sheet(Context& context) {
  struct Layout {
    const char* title;
    glm::vec2 size;
    void (*draw)(Context&);
  };
  // By Sheet, from the gallery on.
  constexpr std::array<Layout, 4> kSheets{{{"Lessons and scenes", {960, 680}, draw_gallery},
                                           {"Open a file", {620, 520}, draw_open_dialog},
                                           {"Keys and gestures", {760, 470}, draw_help},
                                           {"Lab", {1100, 800}, draw_lab}}};
  if (context.desk.sheet == Sheet::none) return;
  const Layout& sheet = kSheets.at(static_cast<std::size_t>(context.desk.sheet) - 1);
  Ui& ui = context.ui;
  const glm::vec2 room = context.viewport.size - glm::vec2(0, context.viewport.foot);
  const Pane pane(sheet.title, room / 2.F, {0.5F, 0.5F},
                  glm::min(sheet.size * ui.px(1), room - ui.px(24)));
  ui.text(sheet.title, ui.theme().text, kTitleType);
  ImGui::SameLine(ImGui::GetWindowWidth() - ui.px(42));
  if (ui.icon_button("Close", Icon::close, "Close (Esc).")) context.desk.sheet = Sheet::none;
  ImGui::BeginChild("content");
  sheet.draw(context);
  ImGui::EndChild();
}

}  // namespace

float sidebar_width(const Ui& ui, const Desk& desk) {
  return desk.panel ? std::round(ui.px(340)) : 0;
}

void draw_panels(Context& context) {
  if (context.desk.panel) draw_sidebar(context);
  draw_transport(context);
  if (context.desk.sheet == Sheet::none) draw_body_card(context);
  draw_sheet(context);
}

}  // namespace nbody::gui
