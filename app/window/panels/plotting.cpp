#include "app/window/panels/plotting.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace nbody::gui {

Plot::Plot(const Ui& ui, const std::string& name, float height) {
  ui.push_type({12});
  open_ = ImPlot::BeginPlot(("##" + name).c_str(), {-1, height},
                            ImPlotFlags_CanvasOnly | ImPlotFlags_NoInputs);
}

Plot::~Plot() {
  if (open_) ImPlot::EndPlot();
  ImGui::PopFont();
}

void Plot::log_y(double low, double high) {
  constexpr int kMostTicks = 5;
  const auto first = static_cast<int>(std::floor(std::log10(low)));
  const int last = std::max(static_cast<int>(std::ceil(std::log10(high))), first + 1);
  std::vector<double> ticks;
  for (int power = last; power >= first; power -= (last - first) / kMostTicks + 1)
    ticks.push_back(std::pow(10, power));
  ImPlot::SetupAxisScale(ImAxis_Y1, ImPlotScale_Log10);
  ImPlot::SetupAxisLimits(ImAxis_Y1, 0.8 * std::pow(10, first), 1.25 * std::pow(10, last),
                          ImPlotCond_Always);
  ImPlot::SetupAxisTicks(ImAxis_Y1, ticks.data(), static_cast<int>(ticks.size()));
}

void draw_key(const Ui& ui, std::string_view label, ImU32 colour) {
  const glm::vec2 size = ui.measure(label, kSmallType) + glm::vec2(ui.px(14), 0);
  if (size.x > ImGui::GetContentRegionAvail().x) ImGui::NewLine();
  const glm::vec2 corner = xy(ImGui::GetCursorScreenPos());
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddCircleFilled(im(corner + glm::vec2(ui.px(4), size.y / 2)), ui.px(3.5F), colour);
  ui.write(list, corner + glm::vec2(ui.px(12), 0), label, ui.theme().muted, kSmallType);
  ImGui::Dummy(im(size));
  ImGui::SameLine();
}

}  // namespace nbody::gui
