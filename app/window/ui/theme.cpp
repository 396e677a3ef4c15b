#include "app/window/ui/theme.hpp"

#include <implot.h>

#include <algorithm>
#include <initializer_list>

namespace nbody::gui {
namespace {

template <std::size_t Count>
void paint(ImVec4 (&colours)[Count], ImU32 colour, std::initializer_list<int> parts) {
  for (const int part : parts) colours[part] = ImGui::ColorConvertU32ToFloat4(colour);
}

void style_widgets(const Theme& theme, float scale) {
  ImGuiStyle style;
  style.WindowPadding = {16, 12};
  style.FramePadding = {9, 5};
  style.ItemSpacing = {8, 6};
  style.ItemInnerSpacing = {8, 6};
  style.WindowRounding = 10;
  style.PopupRounding = style.ChildRounding = 8;
  style.FrameRounding = style.GrabRounding = style.ScrollbarRounding = 6;
  style.ScrollbarSize = 9;
  style.ScaleAllSizes(scale);
  style.ChildBorderSize = 0;
  style.DisabledAlpha = 0.4F;
  style.FontSizeBase = 15 * scale;

  auto& colours = style.Colors;
  paint(colours, theme.text, {ImGuiCol_Text, ImGuiCol_InputTextCursor});
  paint(colours, theme.muted, {ImGuiCol_TextDisabled, ImGuiCol_ScrollbarGrabActive});
  paint(colours, theme.panel, {ImGuiCol_WindowBg, ImGuiCol_PopupBg});
  paint(colours, 0, {ImGuiCol_ChildBg, ImGuiCol_ScrollbarBg});
  paint(colours, theme.line, {ImGuiCol_Border, ImGuiCol_Separator});
  paint(colours, theme.field, {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Header});
  paint(colours, theme.hover,
        {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered,
         ImGuiCol_ButtonActive, ImGuiCol_HeaderHovered, ImGuiCol_HeaderActive,
         ImGuiCol_ScrollbarGrab, ImGuiCol_ScrollbarGrabHovered});
  paint(colours, theme.accent, {ImGuiCol_CheckMark, ImGuiCol_NavCursor, ImGuiCol_PlotHistogram});
  paint(colours, faded(theme.accent, 0.35F), {ImGuiCol_TextSelectedBg});
  ImGui::GetStyle() = style;
}

void style_plots(const Theme& theme, float scale) {
  ImPlotStyle style;
  style.PlotPadding = {0, 4 * scale};
  style.LabelPadding = {4 * scale, 3 * scale};
  style.FitPadding = {0, 0.15F};
  style.PlotBorderSize = style.MinorAlpha = 0;
  style.MajorTickLen = style.MinorTickLen = {0, 0};
  style.PlotMinSize = {1, 1};
  style.LineWeight = 1.6F * scale;
  style.MarkerSize = 3 * scale;
  paint(style.Colors, 0, {ImPlotCol_FrameBg});
  paint(style.Colors, faded(theme.sky, 0.6F), {ImPlotCol_PlotBg});
  paint(style.Colors, theme.muted, {ImPlotCol_AxisText, ImPlotCol_InlayText});
  paint(style.Colors, faded(theme.line, 0.8F), {ImPlotCol_AxisGrid});
  ImPlot::GetStyle() = style;
}

}  // namespace

ImU32 faded(ImU32 colour, float opacity) {
  const float alpha =
      static_cast<float>(colour >> IM_COL32_A_SHIFT) * std::clamp(opacity, 0.F, 1.F);
  return (colour & ~IM_COL32_A_MASK) | static_cast<ImU32>(alpha) << IM_COL32_A_SHIFT;
}

void apply_theme(const Theme& theme, float scale) {
  style_widgets(theme, scale);
  style_plots(theme, scale);
}

}  // namespace nbody::gui
