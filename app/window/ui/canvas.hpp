#pragma once

#include <imgui.h>

#include <glm/vec2.hpp>
#include <string_view>

#include "app/window/ui/theme.hpp"

namespace nbody::gui {

inline ImVec2 im(glm::vec2 v) { return {v.x, v.y}; }
inline glm::vec2 xy(ImVec2 v) { return {v.x, v.y}; }

struct Box {
  glm::vec2 low;
  glm::vec2 high;

  [[nodiscard]] glm::vec2 at(float x, float y) const {
    return low + (high - low) * glm::vec2(x, y);
  }
  [[nodiscard]] bool overlaps(const Box& b) const {
    return low.x < b.high.x && b.low.x < high.x && low.y < b.high.y && b.low.y < high.y;
  }
};

enum class Face : std::uint8_t { regular, medium, mono };

struct Type {
  float size = 15;  // At a scale of 1.
  Face face = Face::regular;
};

inline constexpr Type kSmallType{13};
inline constexpr Type kHeadingType{15, Face::medium};
inline constexpr Type kTitleType{21, Face::medium};

// ImGui drawing through OpenGL, with the program's fonts and theme. It needs no window.
class Canvas {
 public:
  Canvas();
  ~Canvas();
  Canvas(const Canvas&) = delete;
  Canvas& operator=(const Canvas&) = delete;

  void begin_frame(const Theme& theme, float scale);

  // A frame is drawn in two layers, so that a picture can be taken between them: the background
  // list, which annotates the scene, and then the windows.
  static void draw_background();
  static void draw_windows();

  [[nodiscard]] const Theme& theme() const { return *theme_; }
  [[nodiscard]] float px(float length) const { return length * scale_; }

  void push_type(Type type) const { ImGui::PushFont(font(type), px(type.size)); }
  [[nodiscard]] glm::vec2 measure(std::string_view text, Type type = {}) const;

  // `anchor` is the point of the text's box that goes at `at`: {0, 0} for its top left corner.
  void write(ImDrawList& list, glm::vec2 at, std::string_view text, ImU32 colour, Type type = {},
             glm::vec2 anchor = {0, 0}) const;

 private:
  [[nodiscard]] ImFont* font(Type type) const {
    return fonts_.at(static_cast<std::size_t>(type.face));
  }

  std::array<ImFont*, 3> fonts_{};
  const Theme* theme_ = &kDarkTheme;
  float scale_ = 0;
};

}  // namespace nbody::gui
