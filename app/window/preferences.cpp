#include "app/window/preferences.hpp"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>

#include "sim/io/new_file.hpp"

namespace nbody::gui {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Preferences, light, presentation, text_scale,
                                                timeline_megabytes, export_folder)

namespace {

std::filesystem::path variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

std::filesystem::path file_path() {
  const std::filesystem::path chosen = variable("XDG_CONFIG_HOME");
  return (chosen.is_absolute() ? chosen : variable("HOME") / ".config") / "nbody" / "window.json";
}

nlohmann::json stored() {
  nlohmann::json document = nlohmann::json::parse(std::ifstream(file_path()), nullptr, false);
  return document.is_object() ? document : nlohmann::json::object();
}

}  // namespace

Preferences Preferences::load() {
  try {
    auto loaded = stored().get<Preferences>();
    loaded.text_scale = std::clamp(loaded.text_scale, 0.5, 3.0);
    loaded.timeline_megabytes = std::clamp(loaded.timeline_megabytes, 1.0, 1e6);
    return loaded;
  } catch (const nlohmann::json::exception&) {
    return {};
  }
}

void Preferences::save() const {
  nlohmann::json document = stored();
  document.update(*this);
  document.emplace("version", 1);
  std::filesystem::create_directories(file_path().parent_path());
  replace_file(file_path(),
               document.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + "\n");
}

}  // namespace nbody::gui
