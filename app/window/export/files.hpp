#pragma once

#include <filesystem>
#include <string_view>

#include "app/window/session/monitor.hpp"
#include "render/gl.hpp"

namespace nbody::gui {

void write_png(const gl::Pixels& pixels, const std::filesystem::path& path);

// A CSV table with a row for each point: the curve's label, then x and y in the source's units.
void write_chart(const Chart& chart, std::string_view x_label, std::string_view y_label,
                 const std::filesystem::path& path);

// A path in the folder that is not yet taken, such as "solar-system-002.png".
std::filesystem::path unused_path(const std::filesystem::path& folder, std::string_view title,
                                  std::string_view extension);

}  // namespace nbody::gui
