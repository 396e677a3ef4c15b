#include "app/window/stage/colours.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/exponential.hpp>

namespace nbody::gui {
namespace {

// By Matter: what a telescope would show. Further groups of one kind take the other tints.
constexpr std::array<std::array<std::uint32_t, 3>, 6> kTints{{
    {0xff9a8a, 0x7fe0c8, 0xffc890},  // gas
    {0xa08cf0, 0x70b8d0, 0xc08cd0},  // dark
    {0x94bcff, 0xffcca4, 0xa8ecd8},  // disc
    {0xffc480, 0xffe4b0, 0xffc890},  // bulge
    {0xffe8d4, 0x9cc0ff, 0xf0a8d0},  // stars
    {0xd0d8e8, 0xa8ecd8, 0xf0e890},  // other
}};

glm::vec3 channels(ImU32 colour) {
  const ImVec4 parts = ImGui::ColorConvertU32ToFloat4(colour);
  return {parts.x, parts.y, parts.z};
}

ImU32 packed(glm::vec3 colour) {
  return ImGui::ColorConvertFloat4ToU32({colour.r, colour.g, colour.b, 1});
}

// The same hue, deep enough to show on white.
ImU32 deepened(ImU32 colour) { return packed(0.72F * glm::pow(channels(colour), glm::vec3(2.2F))); }

std::optional<ImU32> chosen_colour(const View& view, const std::string& name) {
  const auto found = view.colours.find(name);
  if (found == view.colours.end()) return std::nullopt;
  return packed({found->second.x, found->second.y, found->second.z});
}

}  // namespace

Colours::Colours(const Picture& picture, const Look& look, const Theme& theme)
    : picture_(picture), look_(look), theme_(theme) {
  std::array<std::size_t, kTints.size()> seen{};
  const Cast& cast = *picture.cast;
  for (std::size_t g = 0; g < cast.groups.size(); ++g) {
    const auto kind = static_cast<std::size_t>(cast.groups[g].matter);
    const ImU32 tint = rgb(kTints.at(kind).at(seen.at(kind) % 3));
    if (cast.group_sizes[g] > 0) ++seen.at(kind);
    groups_.push_back(
        chosen_colour(picture.opened->scene.view, cast.groups[g].name).value_or(tint));
  }
}

ImU32 Colours::group(std::size_t index) const {
  return theme_.light ? deepened(groups_.at(index)) : groups_.at(index);
}

bool Colours::shown(std::size_t group) const {
  const Cast& cast = *picture_.cast;
  return look_.dark_matter || !cast.has_dark || cast.groups[group].matter != Matter::dark;
}

ImU32 Colours::ramp(double shade) const {
  constexpr std::array kOnBlack{rgb(0xe8602c), rgb(0xffb454), rgb(0xfff2dc), rgb(0x8cc8ff),
                                rgb(0x4c7cff)};
  constexpr std::array kOnWhite{rgb(0xb83800), rgb(0xd88a10), rgb(0x8a8a80), rgb(0x2890d0),
                                rgb(0x1840b8)};
  const auto& stops = theme_.light ? kOnWhite : kOnBlack;
  const double place = std::clamp(shade, 0.0, 1.0) * (static_cast<double>(stops.size()) - 1.0001);
  const auto k = static_cast<std::size_t>(place);
  return packed(glm::mix(channels(stops.at(k)), channels(stops.at(k + 1)),
                         static_cast<float>(place - std::floor(place))));
}

ImU32 Colours::body(const BodyState& state) const {
  const Bulk& bulk = picture_.bulk;
  if (look_.colour_by == ColourBy::speed) {
    return ramp((norm(state.velocity) - bulk.slow) / (bulk.fast - bulk.slow));
  }
  if (look_.colour_by == ColourBy::mass) return ramp(picture_.cast->mass_shade(state.mass));
  if (const Individual* body = picture_.cast->individual(state.id)) {
    if (const auto chosen = chosen_colour(picture_.opened->scene.view, body->name)) {
      return theme_.light ? deepened(*chosen) : *chosen;
    }
    if (body->name.empty() && picture_.cast->individuals.size() > kHandful)
      return group(body->group);
  }
  // Amber, the second colour, is kept for a sun.
  if (state.mass > 0.6 * picture_.cast->total_mass) return theme_.colour(1);
  const std::size_t other = state.id % (theme_.series.size() - 1);
  return theme_.colour(other == 0 ? 0 : other + 1);
}

Palette Colours::palette() const {
  constexpr float kDarkShine = 0.12F;
  const auto linear = [](ImU32 colour) { return glm::pow(channels(colour), glm::vec3(2.2F)); };
  const Cast& cast = *picture_.cast;
  Palette palette;
  for (std::size_t g = 0; g < groups_.size(); ++g) {
    const bool dark = cast.has_dark && cast.groups[g].matter == Matter::dark;
    palette.groups.at(g) = {linear(groups_[g]), !shown(g) ? 0 : dark ? kDarkShine : 1};
  }
  for (std::size_t k = 0; k < palette.ramp.size(); ++k) {
    palette.ramp.at(k) = {
        linear(ramp(static_cast<double>(k) / static_cast<double>(palette.ramp.size() - 1))), 1};
  }
  return palette;
}

}  // namespace nbody::gui
