#pragma once

#include <implot.h>

#include <string_view>

#include "app/window/ui/ui.hpp"

namespace nbody::gui {

// A plot in the program's style, for as long as this lives. It is only to be looked at.
class Plot {
 public:
  Plot(const Ui& ui, const std::string& name, float height);
  ~Plot();
  Plot(const Plot&) = delete;
  Plot& operator=(const Plot&) = delete;

  // False if it is out of sight, and nothing may be plotted.
  explicit operator bool() const { return open_; }

  // A logarithmic y axis between whole powers of ten.
  static void log_y(double low, double high);

 private:
  bool open_;
};

// A coloured dot and its label. Keys flow along the line and wrap; end them with ImGui::NewLine.
void draw_key(const Ui& ui, std::string_view label, ImU32 colour);

inline ImVec4 plot_colour(ImU32 colour) { return ImGui::ColorConvertU32ToFloat4(colour); }

}  // namespace nbody::gui
