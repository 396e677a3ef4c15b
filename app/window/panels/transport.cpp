#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/window/actions.hpp"
#include "app/window/panels/panels.hpp"

namespace nbody::gui {
namespace {

void draw_buttons(Context& context) {
  Ui& ui = context.ui;
  const bool playing = context.status.playing;
  if (ui.icon_button("Reset", Icon::reset, "Back to the start (R).")) action::reset(context);
  ImGui::SameLine();
  if (ui.icon_button("Play", playing ? Icon::pause : Icon::play,
                     playing ? "Pause (Space)." : "Play (Space).", true)) {
    action::toggle_playing(context);
  }
  ImGui::SameLine();
  if (ui.icon_button("Step once", Icon::step, "Take one step (Right).")) action::step(context);
}

void draw_timeline(Context& context, float width) {
  const Reach& reach = context.status.reach;
  const std::string tip =
      context.status.series() ? "Drag through the snapshots."
      : reach.bytes == 0
          ? "Nothing is kept to rewind to. For many bodies, allow more memory under Settings."
          : fmt::format(
                "Drag to rewind. The moments that are kept take {:.0f} MB of "
                "the {:.0f} MB that Settings allows.",
                static_cast<double>(reach.bytes) / 1e6,
                context.desk.preferences.timeline_megabytes);
  const Disabled nowhere(reach.last == reach.first);
  const auto place = context.ui.track("Timeline", reach.now, {reach.first, reach.last}, width, tip);
  if (place && (ImGui::IsItemActivated() || ImGui::GetIO().MouseDelta.x != 0))
    action::seek(context, *place);
}

void draw_speed(Context& context) {
  Ui& ui = context.ui;
  double& speed = context.desk.wishes.speed;
  if (const auto held =
          ui.track("Speed", speed, {kSlowestSpeed, 2 * kFastestSpeed, true}, ui.px(110),
                   "How fast the scene plays (Up, Down). It changes the steps per second, never "
                   "the step or an orbit.")) {
    speed = 1;
    action::change_speed(context, std::exp2(std::round(2 * std::log2(*held)) / 2));
  }
  ImGui::SameLine();
  const glm::vec2 left =
      xy(ImGui::GetCursorScreenPos()) + glm::vec2(0, ImGui::GetFrameHeight() / 2);
  ui.write(*ImGui::GetWindowDrawList(), left,
           std::isfinite(speed) ? fmt::format("{:.2g}×", speed) : "max", ui.theme().muted, {14},
           {0, 0.5F});
  ImGui::Dummy({ui.px(42), 1});
}

}  // namespace

void draw_transport(Context& context) {
  Ui& ui = context.ui;
  const glm::vec2 size = context.viewport.size;
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {ui.px(10), ui.px(8)});
  const Pane pane("transport", {size.x / 2, size.y - ui.px(12)}, {0.5F, 1},
                  {std::min(size.x - ui.px(32), ui.px(820)), 0}, ImGuiWindowFlags_NoScrollbar);
  ImGui::PopStyleVar();
  {
    const Disabled still(!context.status.plan && !context.status.series());
    draw_buttons(context);
    ImGui::SameLine();
    draw_timeline(context, Ui::share(1) - ui.px(220));
    ImGui::SameLine(0, ui.px(20));
    draw_speed(context);
  }
  ImGui::SameLine();
  if (ui.icon_button("Panel", Icon::panel, "Show or hide the panel (Tab)."))
    context.desk.panel = !context.desk.panel;
}

}  // namespace nbody::gui
