#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "app/window/ui/canvas.hpp"
#include "app/window/ui/icons.hpp"

namespace nbody::gui {

struct Option {
  std::string label;
  std::string tip;
  bool enabled = true;  // If not, the tip says why.
};

struct Range {
  double low = 0;
  double high = 1;
  bool logarithmic = false;
};

// Where a control was drawn, for scripts that drive the window.
struct Spot {
  glm::vec2 centre;
  glm::vec2 size;
  bool enabled;
  bool visible;  // False if it is scrolled out of sight.
};

// The program's controls. Each has a tooltip, and shows its text as it is, whatever that holds.
// A control with a label to its left takes a row.
class Ui : public Canvas {
 public:
  using Format = std::function<std::string(double)>;

  // A width of 0 fits the label.
  bool button(const std::string& label, const std::string& tip, float width = 0, bool lit = false);
  bool icon_button(const std::string& name, Icon icon, const std::string& tip, bool lit = false);
  bool check(const std::string& label, bool& value, const std::string& tip);

  // These return the option that was just chosen. `current` is a label.
  std::optional<std::size_t> segments(const std::string& name, std::span<const Option> options,
                                      std::string_view current, float height = 0);
  std::optional<std::size_t> choice(const std::string& label, std::span<const Option> options,
                                    std::string_view current, const std::string& tip);

  // A bare track, which returns its value for as long as it is held.
  std::optional<double> track(const std::string& name, double value, Range range, float width,
                              const std::string& tip);

  // A row with a track and its value. Unless it is `live`, it answers once, when it is let go.
  std::optional<double> slider(const std::string& label, double value, Range range,
                               const Format& format, const std::string& tip, bool live = true);

  // Returns a number once it has been typed and entered.
  std::optional<double> number(const std::string& label, double value, const std::string& tip);

  // Returns true when Enter is pressed.
  bool text_field(const std::string& label, std::string& text, const std::string& tip);

  // A heading that folds. Returns whether what follows it is to be shown.
  bool section(const std::string& label, const std::string& tip, bool open_at_first = false);

  // Wraps to the window's width.
  void text(std::string_view words, ImU32 colour, Type type = {}) const;
  void note(std::string_view words) const { text(words, theme().muted, kSmallType); }
  void figure(const std::string& label, const std::string& value, const std::string& tip);

  // The width of each of `count` things that share what is left of the row.
  static float share(int count);

  // Gives the item just drawn its name and its tooltip.
  void describe(const std::string& name, const std::string& tip);

  // Why what was typed into a field was not taken.
  std::optional<std::string> take_complaint() { return std::exchange(complaint_, {}); }

  // The controls of the frame so far, by name. Nothing if some are not yet in their places: ImGui
  // lays a new window out once, unseen, to learn its size.
  std::optional<std::map<std::string, Spot>> take_spots();

 private:
  void begin_row(const std::string& label) const;

  std::map<std::string, Spot> spots_;
  bool spots_misplaced_ = false;
  std::optional<std::string> complaint_;
  std::optional<std::pair<ImGuiID, double>> held_;  // A slider's value while it is dragged.
};

// Greys out the controls that are drawn while it lives.
class Disabled {
 public:
  explicit Disabled(bool disabled) { ImGui::BeginDisabled(disabled); }
  ~Disabled() { ImGui::EndDisabled(); }
  Disabled(const Disabled&) = delete;
  Disabled& operator=(const Disabled&) = delete;
};

// A window that stays where it is put, for as long as this lives. A size of 0 fits the content.
class Pane {
 public:
  Pane(const char* name, glm::vec2 at, glm::vec2 anchor, glm::vec2 size,
       ImGuiWindowFlags flags = 0);
  ~Pane() { ImGui::End(); }
  Pane(const Pane&) = delete;
  Pane& operator=(const Pane&) = delete;
};

}  // namespace nbody::gui
