#include "app/window/ui/ui.hpp"

#include <fmt/format.h>
#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "app/options/values.hpp"
#include "sim/error.hpp"

namespace nbody::gui {
namespace {

Box last_item() { return {xy(ImGui::GetItemRectMin()), xy(ImGui::GetItemRectMax())}; }

ImDrawList& list() { return *ImGui::GetWindowDrawList(); }

// Dimmed, if the control is disabled.
ImU32 ink(ImU32 colour) { return ImGui::GetColorU32(colour); }

void fill(const Box& box, ImU32 colour) {
  list().AddRectFilled(im(box.low), im(box.high), ink(colour), ImGui::GetStyle().FrameRounding);
}

// An item that answers clicks and is drawn by the caller. Its name is no part of what is shown.
bool hot_area(const std::string& name, glm::vec2 size) {
  return ImGui::InvisibleButton(name.c_str(), im(glm::max(size, 1.F)));
}

double to_share(double value, Range range) {
  const double share = range.logarithmic
                           ? std::log(value / range.low) / std::log(range.high / range.low)
                           : (value - range.low) / (range.high - range.low);
  return std::isnan(share) ? 0 : std::clamp(share, 0.0, 1.0);
}

double from_share(double share, Range range) {
  if (share >= 1) return range.high;
  return range.logarithmic ? range.low * std::pow(range.high / range.low, share)
                           : std::lerp(range.low, range.high, share);
}

}  // namespace

void Ui::describe(const std::string& name, const std::string& tip) {
  const Box box = last_item();
  const glm::vec2 centre = box.at(0.5F, 0.5F);
  spots_[name] = {centre, box.high - box.low,
                  (ImGui::GetItemFlags() & ImGuiItemFlags_Disabled) == 0,
                  ImGui::GetCurrentWindow()->ClipRect.Contains(im(centre))};
  spots_misplaced_ |= ImGui::GetCurrentWindow()->HiddenFramesCannotSkipItems > 0;
  if (tip.empty() || ImGui::IsAnyItemActive() ||
      !ImGui::IsItemHovered(ImGuiHoveredFlags_DelayNormal | ImGuiHoveredFlags_AllowWhenDisabled)) {
    return;
  }
  ImGui::BeginTooltip();
  push_type({14});
  ImGui::PushTextWrapPos(px(300));
  ImGui::TextUnformatted(tip.c_str());
  ImGui::PopTextWrapPos();
  ImGui::PopFont();
  ImGui::EndTooltip();
}

std::optional<std::map<std::string, Spot>> Ui::take_spots() {
  std::map<std::string, Spot> spots = std::exchange(spots_, {});
  if (std::exchange(spots_misplaced_, false)) return std::nullopt;
  return spots;
}

float Ui::share(int count) {
  const auto n = static_cast<float>(count);
  return (ImGui::GetContentRegionAvail().x - (n - 1) * ImGui::GetStyle().ItemSpacing.x) / n;
}

void Ui::begin_row(const std::string& label) const {
  const glm::vec2 corner = xy(ImGui::GetCursorScreenPos());
  write(list(), corner + glm::vec2(0, ImGui::GetFrameHeight() / 2), label, ink(theme().muted), {},
        {0, 0.5F});
  ImGui::SetCursorScreenPos({corner.x + px(88), corner.y});
  ImGui::SetNextItemWidth(-FLT_MIN);
}

bool Ui::button(const std::string& label, const std::string& tip, float width, bool lit) {
  const bool pressed =
      hot_area(label, {width > 0 ? width : measure(label).x + px(22), ImGui::GetFrameHeight()});
  const Box box = last_item();
  fill(box, lit ? theme().accent : ImGui::IsItemHovered() ? theme().hover : theme().field);
  write(list(), box.at(0.5F, 0.5F), label, ink(lit ? theme().on_accent : theme().text), {},
        {0.5F, 0.5F});
  describe(label, tip);
  return pressed;
}

bool Ui::icon_button(const std::string& name, Icon icon, const std::string& tip, bool lit) {
  const bool pressed = hot_area(name, glm::vec2(1.2F, 1) * ImGui::GetFrameHeight());
  const Box box = last_item();
  if (lit || ImGui::IsItemHovered()) fill(box, lit ? theme().accent : theme().hover);
  draw_icon(list(), icon, box.at(0.5F, 0.5F), px(6.5F),
            ink(lit ? theme().on_accent : theme().text));
  describe(name, tip);
  return pressed;
}

bool Ui::check(const std::string& label, bool& value, const std::string& tip) {
  const bool pressed = hot_area(label, {share(1), px(22)});
  if (pressed) value = !value;
  const Box box = last_item();
  const glm::vec2 right = box.at(1, 0.5F);
  const bool hovered = ImGui::IsItemHovered();
  write(list(), box.at(0, 0.5F), label, ink(hovered ? theme().text : theme().muted), {}, {0, 0.5F});
  list().AddRectFilled(im(right - glm::vec2(px(32), px(9))), im(right + glm::vec2(0, px(9))),
                       ink(value ? theme().accent : theme().hover), px(9));
  list().AddCircleFilled(im(right - glm::vec2(px(value ? 9 : 23), 0)), px(6.5F),
                         ink(value ? theme().on_accent : theme().muted));
  describe(label, tip);
  return pressed;
}

std::optional<std::size_t> Ui::segments(const std::string& name, std::span<const Option> options,
                                        std::string_view current, float height) {
  const glm::vec2 corner = xy(ImGui::GetCursorScreenPos());
  const glm::vec2 size(share(1), height > 0 ? height : ImGui::GetFrameHeight());
  fill({corner, corner + size}, theme().field);
  std::optional<std::size_t> chosen;
  for (std::size_t k = 0; k < options.size(); ++k) {
    const Option& option = options[k];
    const std::string id = name + "/" + option.label;
    const Disabled disabled(!option.enabled);
    const bool lit = option.label == current;
    if (k > 0) ImGui::SameLine(0, 0);
    // Not by its label, in which ImGui would give a meaning to ###.
    if (hot_area(fmt::format("{}/{}", name, k),
                 {size.x / static_cast<float>(options.size()), size.y}) &&
        !lit)
      chosen = k;
    const Box box = last_item();
    if (lit || ImGui::IsItemHovered()) fill(box, lit ? theme().accent : theme().hover);
    write(list(), box.at(0.5F, 0.5F), option.label, ink(lit ? theme().on_accent : theme().text),
          lit ? kHeadingType : Type{}, {0.5F, 0.5F});
    describe(id, option.tip);
  }
  return chosen;
}

std::optional<std::size_t> Ui::choice(const std::string& label, std::span<const Option> options,
                                      std::string_view current, const std::string& tip) {
  begin_row(label);
  if (hot_area(label, {share(1), ImGui::GetFrameHeight()})) ImGui::OpenPopup(label.c_str());
  const Box box = last_item();
  fill(box, ImGui::IsItemHovered() ? theme().hover : theme().field);
  list().PushClipRect(im(box.low), im(box.high - glm::vec2(px(24), 0)), true);
  write(list(), box.at(0, 0.5F) + glm::vec2(px(9), 0), current, ink(theme().text), {}, {0, 0.5F});
  list().PopClipRect();
  draw_icon(list(), Icon::down, box.at(1, 0.5F) - glm::vec2(px(14), 0), px(5), ink(theme().muted));
  describe(label, tip);

  std::optional<std::size_t> chosen;
  ImGui::SetNextWindowSizeConstraints({box.high.x - box.low.x, 0}, {FLT_MAX, px(420)});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(5), px(5)});
  const bool open =
      ImGui::BeginComboPopup(ImGui::GetID(label.c_str()), {im(box.low), im(box.high)}, 0);
  ImGui::PopStyleVar();
  if (!open) return chosen;
  for (std::size_t k = 0; k < options.size(); ++k) {
    const Option& option = options[k];
    const Disabled disabled(!option.enabled);
    ImGui::PushID(static_cast<int>(k));
    if (ImGui::Selectable("", option.label == current, 0, {0, px(18)})) chosen = k;
    ImGui::PopID();
    write(list(), last_item().at(0, 0.5F) + glm::vec2(px(6), 0), option.label, ink(theme().text),
          {}, {0, 0.5F});
    describe(label + "/" + option.label, option.tip);
  }
  ImGui::EndCombo();
  return chosen;
}

std::optional<double> Ui::track(const std::string& name, double value, Range range, float width,
                                const std::string& tip) {
  hot_area(name, {width, ImGui::GetFrameHeight()});
  const float knob = px(6.5F);
  const glm::vec2 start = last_item().at(0, 0.5F) + glm::vec2(knob, 0);
  const float length = width - 2 * knob;
  std::optional<double> held;
  if (ImGui::IsItemActive()) {
    held = from_share(std::max((ImGui::GetMousePos().x - start.x) / length, 0.F), range);
  }
  const auto reached = static_cast<float>(to_share(held.value_or(value), range)) * length;
  const auto bar = [&](float to, ImU32 colour) {
    list().AddRectFilled({start.x, start.y - px(2)}, {start.x + to, start.y + px(2)}, ink(colour),
                         px(2));
  };
  bar(length, theme().hover);
  bar(reached, theme().accent);
  list().AddCircleFilled({start.x + reached, start.y}, knob,
                         ink(held || ImGui::IsItemHovered() ? theme().text : theme().accent));
  describe(name, tip);
  return held;
}

std::optional<double> Ui::slider(const std::string& label, double value, Range range,
                                 const Format& format, const std::string& tip, bool live) {
  begin_row(label);
  const float text_width = px(70);
  const std::optional<double> held = track(label, value, range, share(1) - text_width, tip);
  write(list(), last_item().at(1, 0.5F) + glm::vec2(text_width, 0), format(held.value_or(value)),
        ink(theme().text), {}, {1, 0.5F});
  if (live) return held;
  if (held) held_ = {ImGui::GetItemID(), *held};
  if (held || !held_ || held_->first != ImGui::GetItemID()) return std::nullopt;
  return std::exchange(held_, {})->second;
}

std::optional<double> Ui::number(const std::string& label, double value, const std::string& tip) {
  const std::string shown = fmt::format("{:.6g}", value);
  std::string typed = shown;
  const bool entered = text_field(label, typed, tip) || ImGui::IsItemDeactivatedAfterEdit();
  if (!entered || typed == shown) return std::nullopt;
  try {
    return parse_number(typed);
  } catch (const InputError& error) {
    complaint_ = label + ": " + error.what();
    return std::nullopt;
  }
}

bool Ui::text_field(const std::string& label, std::string& text, const std::string& tip) {
  begin_row(label);
  const bool entered =
      ImGui::InputText(("##" + label).c_str(), &text,
                       ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
  describe(label, tip);
  return entered;
}

bool Ui::section(const std::string& label, const std::string& tip, bool open_at_first) {
  ImGui::Separator();
  const bool pressed = hot_area("section " + label, {share(1), px(20)});
  bool& open = *ImGui::GetStateStorage()->GetBoolRef(ImGui::GetItemID(), open_at_first);
  if (pressed) open = !open;
  const Box box = last_item();
  const ImU32 colour = ImGui::IsItemHovered() ? theme().accent : theme().text;
  write(list(), box.at(0, 0.5F), label, colour, kHeadingType, {0, 0.5F});
  draw_icon(list(), open ? Icon::down : Icon::right, box.at(1, 0.5F) - glm::vec2(px(6), 0), px(5),
            theme().muted);
  describe("section/" + label, tip);
  return open;
}

void Ui::text(std::string_view words, ImU32 colour, Type type) const {
  if (words.empty()) return;
  push_type(type);
  ImGui::PushStyleColor(ImGuiCol_Text, colour);
  ImGui::PushTextWrapPos(0);
  ImGui::TextUnformatted(words.data(), words.data() + words.size());
  ImGui::PopTextWrapPos();
  ImGui::PopStyleColor();
  ImGui::PopFont();
}

void Ui::figure(const std::string& label, const std::string& value, const std::string& tip) {
  ImGui::Dummy({share(1), px(15)});
  const Box box = last_item();
  write(list(), box.at(0, 0.5F), label, theme().muted, {14}, {0, 0.5F});
  write(list(), box.at(1, 0.5F), value, theme().text, {14}, {1, 0.5F});
  describe(label, tip);
}

Pane::Pane(const char* name, glm::vec2 at, glm::vec2 anchor, glm::vec2 size,
           ImGuiWindowFlags flags) {
  ImGui::SetNextWindowPos(im(at), ImGuiCond_Always, im(anchor));
  ImGui::SetNextWindowSize(im(size));
  ImGui::Begin(
      name, nullptr,
      flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove);
}

}  // namespace nbody::gui
