#include <fmt/format.h>

#include <algorithm>

#include "app/window/panels/panels.hpp"

namespace nbody::gui {
namespace {

// An error stays until it is dismissed, or another scene opens.
bool expired(const Toast& toast) {
  const double reading_ms = 3500 + 45 * static_cast<double>(toast.message.text.size());
  return !toast.message.error && toast.age.ms() > reading_ms;
}

std::string state_of(const Context& context) {
  if (!context.status.busy.empty()) return context.status.busy + "…";
  if (context.desk.placing_body) return "Click where the new body is to be.";
  if (context.recorder.filming())
    return fmt::format("Recording, {:.0f} s. M stops.", context.recorder.film_seconds());
  return "";
}

}  // namespace

void draw_messages(Context& context) {
  constexpr std::size_t kMostToasts = 3;
  Ui& ui = context.ui;
  const glm::vec2 size = context.viewport.size;
  ui.write(*ImGui::GetForegroundDrawList(), {size.x / 2, size.y - context.viewport.foot - ui.px(8)},
           state_of(context), ui.theme().warning, kHeadingType, {0.5F, 1});

  std::deque<Toast>& toasts = context.desk.toasts;
  std::erase_if(toasts, expired);
  while (toasts.size() > kMostToasts) toasts.pop_front();
  if (toasts.empty()) return;
  const float width = std::min(ui.px(520), size.x - ui.px(32));
  const Pane pane("messages", {size.x / 2, size.y - context.viewport.foot - ui.px(34)}, {0.5F, 1},
                  {width, 0});
  for (const Toast& toast : toasts) {
    ui.text(toast.message.text, toast.message.error ? ui.theme().warning : ui.theme().text, {14});
  }
  const bool has_error =
      std::ranges::any_of(toasts, [](const Toast& toast) { return toast.message.error; });
  if (has_error && ui.button("Dismiss", "Close this message.")) toasts.clear();
}

}  // namespace nbody::gui
