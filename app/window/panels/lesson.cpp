#include <algorithm>

#include "app/window/actions.hpp"
#include "app/window/panels/panels.hpp"

namespace nbody::gui {
namespace {

struct LessonControl {
  std::string_view name;
  void (*draw)(Context&);
};

// The other names of kLessonControls are for what always shows: the speed, the timeline and the
// selected body's card.
constexpr auto kControls = std::to_array<LessonControl>({
    {"bodies", draw_body_count},
    {"integrator", draw_integrator_choice},
    {"step", draw_step_slider},
    {"softening", draw_softening_field},
    {"edit", draw_edit_buttons},
    {"trails", draw_trails_switch},
    {"arrows", draw_arrow_switches},
    {"frame", draw_mount_choice},
    {"colour", draw_colour_choice},
    {"dark-matter", draw_dark_matter_switch},
    {"twin", draw_twin_choice},
    {"backend", draw_hardware_panel},
});

void draw_question(Ui& ui, const std::string& question) {
  if (question.empty()) return;
  ImGui::PushStyleColor(ImGuiCol_ChildBg, faded(ui.theme().accent, 0.12F));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {ui.px(12), ui.px(9)});
  ImGui::BeginChild("question", {0, 0},
                    ImGuiChildFlags_AutoResizeY | ImGuiChildFlags_AlwaysUseWindowPadding);
  ImGui::PopStyleVar();
  ImGui::PopStyleColor();
  ui.text("Try this", ui.theme().accent, {13, Face::medium});
  ui.text(question, ui.theme().text);
  ImGui::EndChild();
}

void draw_variants(Context& context, const Lesson& lesson) {
  if (lesson.variants.empty()) return;
  std::vector<Option> options;
  for (const std::string& label : lesson.variants)
    options.push_back({label, "Start this version of the lesson."});
  const std::string& current = lesson.variants.at(context.status.opened->request.variant);
  const float room = Ui::share(1) / static_cast<float>(options.size()) - context.ui.px(8);
  const bool side_by_side = std::ranges::all_of(lesson.variants, [&](const std::string& label) {
    return context.ui.measure(label, kHeadingType).x < room;
  });
  const auto chosen =
      side_by_side ? context.ui.segments("Version", options, current)
                   : context.ui.choice("Version", options, current, "The lesson's versions.");
  if (chosen) action::reopen(context, [&](SourceRequest& request) { request.variant = *chosen; });
}

}  // namespace

void draw_lesson_panel(Context& context, const Lesson& lesson) {
  Ui& ui = context.ui;
  ui.text(lesson.text, ui.theme().text);
  draw_question(ui, lesson.question);
  draw_variants(context, lesson);
  if (!context.status.plan) return;
  for (const std::string& name : lesson.controls) {
    const auto* control = std::ranges::find(kControls, name, &LessonControl::name);
    if (control != kControls.end()) control->draw(context);
  }
  for (const std::string& name : lesson.plots) {
    ImGui::Separator();
    if (name == "timings") {
      draw_timings_panel(context);
    } else {
      draw_chart(context, name);
    }
  }
}

}  // namespace nbody::gui
