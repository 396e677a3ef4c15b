#include <algorithm>

#include "app/window/actions.hpp"
#include "app/window/panels/panels.hpp"

namespace nbody::gui {
namespace {

namespace fs = std::filesystem;

bool is_folder(const fs::directory_entry& entry) {
  std::error_code unreadable;
  return entry.is_directory(unreadable);
}

// Lists the folder's parent first, then its folders and then its files.
void enter(Browser& browser, const fs::path& folder) {
  std::error_code error;
  browser.folder = fs::weakly_canonical(folder, error);
  browser.typed = browser.folder.string();
  browser.entries.clear();
  for (fs::directory_iterator entry(folder, error); entry != fs::directory_iterator();
       entry.increment(error)) {
    if (!entry->path().filename().string().starts_with('.')) browser.entries.push_back(*entry);
  }
  std::ranges::sort(browser.entries, {}, [](const fs::directory_entry& entry) {
    return std::pair(!is_folder(entry), entry.path().filename());
  });
  browser.entries.emplace(browser.entries.begin(), browser.folder / "..", error);
}

std::optional<fs::path> draw_entries(Ui& ui, const Browser& browser) {
  std::optional<fs::path> chosen;
  ImGui::BeginChild("entries", {0, -ImGui::GetFrameHeightWithSpacing()});
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(browser.entries.size()));
  while (clipper.Step()) {
    for (int k = clipper.DisplayStart; k < clipper.DisplayEnd; ++k) {
      const fs::directory_entry& entry = browser.entries[k];
      const std::string name = entry.path().filename().string() + (is_folder(entry) ? "/" : "");
      const glm::vec2 corner = xy(ImGui::GetCursorScreenPos());
      ImGui::PushID(k);
      if (ImGui::Selectable("", false, 0, {0, ui.px(18)})) chosen = entry.path();
      ImGui::PopID();
      ui.describe("file/" + name, "");
      ui.write(*ImGui::GetWindowDrawList(), corner + glm::vec2(ui.px(6), ui.px(1)), name,
               is_folder(entry) ? ui.theme().accent : ui.theme().text);
    }
  }
  ImGui::EndChild();
  return chosen;
}

}  // namespace

void draw_open_dialog(Context& context) {
  Ui& ui = context.ui;
  Browser& browser = context.desk.browser;
  if (browser.entries.empty()) enter(browser, browser.folder.empty() ? "." : browser.folder);

  const bool entered =
      ui.text_field("Path", browser.typed, "Type a file or a folder, and press Enter.");
  std::optional<fs::path> chosen = draw_entries(ui, browser);
  if (entered) chosen = browser.folder / browser.typed;
  if (ui.button("Play this folder", "Play the numbered snapshots in this folder as a film.")) {
    action::open_files(context, {browser.folder});
  }
  if (!chosen) return;
  if (std::error_code missing; fs::is_directory(*chosen, missing)) {
    enter(browser, *chosen);
  } else {
    action::open_files(context, {*chosen});
  }
}

}  // namespace nbody::gui
