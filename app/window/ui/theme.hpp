#pragma once

#include <imgui.h>

#include <array>
#include <cstddef>
#include <cstdint>

namespace nbody::gui {

constexpr ImU32 rgb(std::uint32_t hex) {
  return IM_COL32(hex >> 16, (hex >> 8) & 255, hex & 255, 255);
}

// The colour with its opacity multiplied.
ImU32 faded(ImU32 colour, float opacity);

struct Theme {
  bool light;
  ImU32 sky;  // Behind the bodies; the same as in shaders/tone.comp.
  ImU32 panel;
  ImU32 field;
  ImU32 hover;
  ImU32 line;
  ImU32 text;
  ImU32 muted;
  ImU32 accent;
  ImU32 on_accent;
  ImU32 warning;
  // After Okabe and Ito's set, which people with any common colour blindness can tell apart.
  std::array<ImU32, 8> series;

  [[nodiscard]] ImU32 colour(std::size_t index) const { return series.at(index % series.size()); }
};

inline constexpr Theme kDarkTheme{
    .light = false,
    .sky = rgb(0x04060b),
    .panel = rgb(0x10141c),
    .field = rgb(0x1c222e),
    .hover = rgb(0x2a3343),
    .line = rgb(0x262e3c),
    .text = rgb(0xe6eaf2),
    .muted = rgb(0x939eb2),
    .accent = rgb(0x6cbcf0),
    .on_accent = rgb(0x06121c),
    .warning = rgb(0xf2b24a),
    .series = {rgb(0x56b4e9), rgb(0xe69f00), rgb(0x1fb98c), rgb(0xd98bb6), rgb(0xf0e442),
               rgb(0xe8702a), rgb(0x5588e0), rgb(0xc4c9d4)}};

inline constexpr Theme kLightTheme{
    .light = true,
    .sky = rgb(0xfcfcfa),
    .panel = rgb(0xeef0f4),
    .field = rgb(0xdde2ea),
    .hover = rgb(0xc9d1de),
    .line = rgb(0xcdd3de),
    .text = rgb(0x141922),
    .muted = rgb(0x4f5a6c),
    .accent = rgb(0x0067a8),
    .on_accent = rgb(0xffffff),
    .warning = rgb(0xa84a00),
    .series = {rgb(0x0072b2), rgb(0xd55e00), rgb(0x00875f), rgb(0xb4558f), rgb(0xa68a00),
               rgb(0x3aa0dc), rgb(0x4b3fa8), rgb(0x555b66)}};

// Sets the styles of ImGui and ImPlot.
void apply_theme(const Theme& theme, float scale);

}  // namespace nbody::gui
