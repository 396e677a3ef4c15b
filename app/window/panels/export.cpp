#include "app/window/actions.hpp"
#include "app/window/panels/panels.hpp"

namespace nbody::gui {

void draw_export_panel(Context& context) {
  Ui& ui = context.ui;
  float width = Ui::share(2);
  if (ui.button("Screenshot", "Save the picture, without the controls, as a PNG (S).", width))
    action::take_screenshot(context);
  ImGui::SameLine();
  const bool filming = context.recorder.filming();
  if (ui.button(filming ? "Stop the film" : "Record a film",
                "Record the picture as an MP4, through ffmpeg (M).", width, filming)) {
    action::toggle_filming(context);
  }

  width = Ui::share(3);
  if (ui.button("Scene file", "The bodies, the settings and this view, as TOML that you can edit.",
                width))
    action::save_scene(context, ".toml");
  ImGui::SameLine();
  if (ui.button("Snapshot", "An HDF5 file, from which the run can go on exactly (Ctrl+S).", width))
    action::save_scene(context, ".hdf5");
  ImGui::SameLine();
  if (ui.button("Table", "The bodies as CSV.", width)) action::save_scene(context, ".csv");

  ui.text_field("Folder", context.desk.preferences.export_folder,
                "Where files are saved, each under a new name. If empty, the folder that nbody was "
                "started in.");
}

}  // namespace nbody::gui
