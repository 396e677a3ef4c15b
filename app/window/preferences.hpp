#pragma once

#include <string>

namespace nbody::gui {

// What the window keeps between runs, in nbody/window.json in the user's configuration folder.
struct Preferences {
  bool light = false;
  bool presentation = false;
  double text_scale = 1;
  double timeline_megabytes = 256;
  std::string export_folder;  // Empty for the folder that the program was started in.

  // A missing or damaged file gives the defaults.
  static Preferences load();

  // Keeps whatever else the file holds, such as a later release's keys. Throws Error.
  void save() const;

  bool operator==(const Preferences&) const = default;
};

}  // namespace nbody::gui
