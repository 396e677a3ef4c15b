#include <fmt/format.h>

#include <algorithm>
#include <glm/common.hpp>

#include "app/window/stage/shot.hpp"
#include "app/window/ui/figures.hpp"

namespace nbody::gui {
namespace {

constexpr float kMargin = 22;

std::string with_unit(const std::string& number, std::string_view unit) {
  return unit.empty() ? number : fmt::format("{} {}", number, unit);
}

Box draw_title(const Shot& shot) {
  const Canvas& canvas = shot.canvas;
  const Scene& scene = shot.picture.opened->scene;
  const std::size_t count = shot.picture.cast->size();
  const std::string line =
      fmt::format("{} {}  ·  {}", format_count(count), count == 1 ? "body" : "bodies",
                  clock_text(scene, shot.picture.time()));
  const glm::vec2 first(canvas.px(kMargin), canvas.px(18));
  const glm::vec2 second(canvas.px(kMargin), canvas.px(45));
  canvas.write(shot.list, first, scene.title, canvas.theme().text, kTitleType);
  canvas.write(shot.list, second, line, canvas.theme().muted);
  return {first,
          glm::max(first + canvas.measure(scene.title, kTitleType), second + canvas.measure(line))};
}

void draw_scale_bar(const Shot& shot) {
  const Canvas& canvas = shot.canvas;
  const float longest = canvas.px(150);
  const Measure most =
      readable_length(shot.picture.opened->scene.units, longest * shot.lens.length_per_pixel());
  const double value = round_down_nicely(most.value);
  const float length = longest * static_cast<float>(value / most.value);
  const glm::vec2 left(canvas.px(kMargin), shot.lens.size.y - shot.lens.foot - canvas.px(kMargin));
  const glm::vec2 tick(0, -canvas.px(5));
  const glm::vec2 right = left + glm::vec2(length, 0);
  const std::array outline{im(left + tick), im(left), im(right), im(right + tick)};
  shot.list.AddPolyline(outline.data(), outline.size(), canvas.theme().muted, 0, canvas.px(1.4F));
  const std::string figure = value < 1000 ? fmt::format("{:g}", value) : format_figure(value);
  canvas.write(shot.list, (left + right) / 2.F + tick, with_unit(figure, most.unit),
               canvas.theme().muted, {14}, {0.5F, 1});
}

// Draws the legend's rows from the bottom right corner upward.
class Legend {
 public:
  explicit Legend(const Shot& shot)
      : shot_(shot), at_(shot.lens.size - glm::vec2(0, shot.lens.foot) - shot.canvas.px(kMargin)) {}

  void key(std::string_view label, ImU32 colour, bool ring = false) {
    const Canvas& canvas = shot_.canvas;
    const glm::vec2 dot = at_ - glm::vec2(canvas.px(4.5F), canvas.px(6));
    if (ring) {
      shot_.list.AddCircle(im(dot), canvas.px(4.5F), colour, 0, canvas.px(1.4F));
    } else {
      shot_.list.AddCircleFilled(im(dot), canvas.px(4.5F), colour);
    }
    canvas.write(shot_.list, dot - glm::vec2(canvas.px(12), 0), label, canvas.theme().muted, {14},
                 {1, 0.5F});
    at_.y -= canvas.px(20);
  }

  void ramp(std::string_view title, const Measure& low, const Measure& high) {
    constexpr int kPieces = 16;
    const Canvas& canvas = shot_.canvas;
    const ImU32 muted = canvas.theme().muted;
    const glm::vec2 size(canvas.px(190), canvas.px(7));
    const glm::vec2 corner = at_ - size - glm::vec2(0, canvas.px(17));
    for (int k = 0; k < kPieces; ++k) {
      const float from = static_cast<float>(k) / kPieces;
      const float to = static_cast<float>(k + 1) / kPieces;
      const ImU32 left = shot_.colours.ramp(from);
      const ImU32 right = shot_.colours.ramp(to);
      shot_.list.AddRectFilledMultiColor(im(corner + size * glm::vec2(from, 0)),
                                         im(corner + size * glm::vec2(to, 1)), left, right, right,
                                         left);
    }
    canvas.write(shot_.list, at_ - glm::vec2(size.x, 0), to_string(low), muted, kSmallType, {0, 1});
    canvas.write(shot_.list, at_, to_string(high), muted, kSmallType, {1, 1});
    canvas.write(shot_.list, corner - glm::vec2(0, canvas.px(4)), title, muted, {14}, {0, 1});
    at_.y -= canvas.px(52);
  }

 private:
  const Shot& shot_;
  glm::vec2 at_;
};

void list_groups(const Shot& shot, Legend& legend) {
  constexpr std::size_t kMostGroups = 10;
  const Cast& cast = *shot.picture.cast;
  std::vector<std::size_t> in_crowd = cast.group_sizes;
  for (const Individual& body : cast.individuals) --in_crowd[body.group];
  std::vector<std::size_t> groups;
  for (std::size_t g = 0; g < cast.groups.size() && groups.size() < kMostGroups; ++g) {
    if (in_crowd[g] > 0 && shot.colours.shown(g)) groups.push_back(g);
  }
  if (groups.size() < 2) return;
  for (auto g = groups.rbegin(); g != groups.rend(); ++g)
    legend.key(cast.groups[*g].name, shot.colours.group(*g));
}

void draw_legend(const Shot& shot) {
  const Picture& picture = shot.picture;
  const Units& units = picture.opened->scene.units;
  const Theme& theme = shot.canvas.theme();
  Legend legend(shot);
  if (shot.look.colour_by == ColourBy::speed) {
    legend.ramp("Speed", readable_speed(units, picture.bulk.slow),
                readable_speed(units, picture.bulk.fast));
  } else if (shot.look.colour_by == ColourBy::mass) {
    legend.ramp("Mass", readable_mass(units, picture.cast->lightest),
                readable_mass(units, picture.cast->heaviest));
  } else {
    list_groups(shot, legend);
  }
  if (!picture.twin_sample.empty()) legend.key("twin", theme.colour(2));
  if (picture.cast->few() && !picture.twin.now.bodies.empty())
    legend.key("twin", theme.colour(7), true);
  if (picture.track.now.bodies.empty()) return;
  if (shot.look.force_arrows) legend.key("force", theme.colour(3));
  if (shot.look.velocity_arrows || shot.selected) legend.key("velocity", theme.colour(2));
}

}  // namespace

std::string clock_text(const Scene& scene, double time) {
  if (scene.julian_date)
    return calendar_date(*scene.julian_date + time * scene.units.seconds / si::kDay);
  const Measure measure = readable_time(scene.units, time);
  return "t = " + with_unit(format_figure(measure.value), measure.unit);
}

Box draw_captions(const Shot& shot) {
  draw_scale_bar(shot);
  draw_legend(shot);
  return draw_title(shot);
}

}  // namespace nbody::gui
