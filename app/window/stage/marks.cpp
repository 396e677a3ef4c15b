#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <utility>

#include "app/window/stage/shot.hpp"

namespace nbody::gui {
namespace {

constexpr Type kNameType{14};

// Real sizes would be invisible, so a sphere's size shows its mass, until the camera is close.
float sphere_radius(const Shot& shot, const Individual& body, double mass, float nearness) {
  const Cast& cast = *shot.picture.cast;
  const double weight = cast.heaviest > 0 ? std::pow(mass / cast.heaviest, 0.2) : 0.3;
  const double crowding =
      std::clamp(std::sqrt(12.0 / static_cast<double>(cast.individuals.size())), 0.25, 1.0);
  const double symbol = shot.canvas.px(4.F + 8.5F * static_cast<float>(weight)) * crowding;
  const double real = body.radius / shot.lens.length_per_pixel() * nearness;
  return static_cast<float>(
      std::max(symbol * std::clamp(nearness, 0.5F, 2.F), std::min(real, 1e4)));
}

bool is_star(const Picture& picture, double mass) {
  const Units& units = picture.opened->scene.units;
  if (units.physical()) return mass * units.kilograms > 0.05 * si::kSolarMass;
  return mass > 0.1 * picture.cast->heaviest;
}

void draw_arrow(const Shot& shot, const Mark& from, const Vec3d& reach, ImU32 colour) {
  const auto tip = shot.lens.project(from.state.position + reach);
  const float length = tip ? glm::distance(tip->at, from.at) - from.radius : 0;
  if (length < 2) return;
  const glm::vec2 along = glm::normalize(tip->at - from.at);
  const float head = std::min(shot.canvas.px(11), length);
  const glm::vec2 side = glm::vec2(-along.y, along.x) * (0.42F * head);
  const glm::vec2 neck = tip->at - along * head;
  // ImGui shifts a line by half a pixel, but not a triangle.
  shot.list.AddLine(im(from.at + along * from.radius - 0.5F), im(neck - 0.5F), colour,
                    shot.canvas.px(2.2F));
  shot.list.AddTriangleFilled(im(tip->at), im(neck + side), im(neck - side), colour);
}

bool has_arrow(const Shot& shot, const Mark& mark) {
  return shot.look.velocity_arrows || mark.state.id == shot.selected;
}

bool is_struck_through(const Shot& shot, const Mark& mark, const Box& label) {
  const auto tip = shot.lens.project(mark.state.position + mark.arrow);
  if (!tip || !has_arrow(shot, mark)) return false;
  const float length = glm::distance(tip->at, mark.at);
  const float stride = shot.canvas.px(6);
  for (int k = 1; k <= 16 && static_cast<float>(k) * stride < length; ++k) {
    const glm::vec2 at = glm::mix(mark.at, tip->at, static_cast<float>(k) * stride / length);
    if (label.overlaps({at, at})) return true;
  }
  return false;
}

// A rim in the sky's colour lets a trail pass behind the letters.
void write_name(const Shot& shot, glm::vec2 at, std::string_view name) {
  const Canvas& canvas = shot.canvas;
  const glm::vec2 corner = glm::round(at);
  for (const float x : {-1.F, 0.F, 1.F}) {
    for (const float y : {-1.F, 0.F, 1.F}) {
      canvas.write(shot.list, corner + glm::vec2(x, y) * canvas.px(1.4F), name,
                   faded(canvas.theme().sky, 0.7F), kNameType);
    }
  }
  canvas.write(shot.list, corner, name, faded(canvas.theme().text, 0.88F), kNameType);
}

}  // namespace

std::vector<Mark> place_marks(const Shot& shot, const Knot& knot) {
  std::vector<Mark> marks;
  for (const BodyState& state : knot.bodies) {
    const auto point = shot.lens.project(state.position);
    const Individual* body = shot.picture.cast->individual(state.id);
    if (!point || (body != nullptr && !shot.colours.shown(body->group))) continue;
    marks.push_back({state, point->at, point->nearness,
                     body != nullptr ? sphere_radius(shot, *body, state.mass, point->nearness) : 0,
                     shot.colours.body(state), is_star(shot.picture, state.mass),
                     (state.velocity - shot.mount.flow(knot, state.position)) * shot.lead_time});
  }
  return marks;
}

std::vector<Sphere> spheres_of(const Shot& shot, std::vector<Mark> marks) {
  const std::vector<BodyState>& bodies = shot.picture.track.now.bodies;
  const auto sun = std::ranges::max_element(bodies, {}, &BodyState::mass);
  // From the back, but a moon that is all but inside its planet's symbol goes behind it.
  std::ranges::sort(marks, {},
                    [](const Mark& mark) { return mark.nearness + 0.01F * mark.radius; });
  std::vector<Sphere> spheres;
  for (const Mark& mark : marks) {
    if (mark.radius == 0) continue;
    Vec3d toward = shot.lens.axes.direction_in(sun->position - mark.state.position);
    if (!is_star(shot.picture, sun->mass) || norm(toward) == 0) toward = {-1, 1, 1};
    const glm::vec3 light =
        glm::normalize(glm::dvec3(toward.x, toward.y, toward.z + 0.45 * norm(toward)));
    const ImVec4 colour = ImGui::ColorConvertU32ToFloat4(mark.colour);
    const bool on_paper = shot.canvas.theme().light;
    spheres.push_back({mark.at,
                       mark.radius,
                       mark.shines && !on_paper ? 1.F : 0.F,
                       {colour.x, colour.y, colour.z, 1},
                       light,
                       on_paper ? 0.75F : 0.42F});
  }
  return spheres;
}

void draw_twin(const Shot& shot) {
  const Canvas& canvas = shot.canvas;
  for (const BodyState& body : shot.picture.twin_sample) {
    if (const auto point = shot.lens.project(body.position)) {
      shot.list.AddRectFilled(im(point->at - canvas.px(1)), im(point->at + canvas.px(1)),
                              faded(canvas.theme().colour(2), 0.8F));
    }
  }
  for (const Mark& mark : place_marks(shot, shot.picture.twin.now)) {
    shot.list.AddCircle(im(mark.at), mark.radius + canvas.px(2), canvas.theme().colour(7), 0,
                        canvas.px(1.6F));
  }
}

void draw_names(const Shot& shot, std::vector<Mark> marks, std::vector<Box> taken) {
  constexpr std::array<glm::vec2, 6> kSides{
      {{1, -1}, {1, 1}, {-1, -1}, {-1, 1}, {1.6F, 0}, {-1.6F, 0}}};
  // Where names would overlap, the selected body and then the heavier one has its say.
  std::ranges::sort(marks, std::greater{}, [&](const Mark& mark) {
    return std::pair(mark.state.id == shot.selected, mark.state.mass);
  });

  for (const Mark& mark : marks)
    taken.push_back({mark.at - 0.7F * mark.radius, mark.at + 0.7F * mark.radius});
  for (const Mark& mark : marks) {
    const Individual* body = shot.picture.cast->individual(mark.state.id);
    const bool hidden = std::any_of(
        std::as_const(marks).data(), &mark,
        [&mark](const Mark& before) { return glm::distance(before.at, mark.at) < before.radius; });
    if (body == nullptr || body->name.empty() || hidden) continue;
    const glm::vec2 size = shot.canvas.measure(body->name, kNameType);
    const float gap = 0.75F * mark.radius + shot.canvas.px(4);
    std::optional<Box> label;
    for (const glm::vec2 side : kSides) {
      const glm::vec2 centre = mark.at + side * gap + glm::sign(side) * size / 2.F;
      const Box box{centre - size / 2.F, centre + size / 2.F};
      if (std::ranges::any_of(taken, [&box](const Box& other) { return box.overlaps(other); }))
        continue;
      label = box;
      if (!is_struck_through(shot, mark, box)) break;
    }
    if (!label) continue;
    taken.push_back(*label);
    write_name(shot, label->low, body->name);
  }
}

void draw_selection(const Shot& shot, const std::vector<Mark>& marks) {
  for (const Mark& mark : marks) {
    if (mark.state.id != shot.selected) continue;
    shot.list.AddCircle(im(mark.at), mark.radius + shot.canvas.px(6),
                        faded(shot.canvas.theme().text, 0.8F), 0, shot.canvas.px(1.3F));
  }
}

void draw_arrows(const Shot& shot, const std::vector<Mark>& marks, double usual_force) {
  const Picture& picture = shot.picture;
  const Theme& theme = shot.canvas.theme();
  for (const Mark& mark : marks) {
    const bool selected = mark.state.id == shot.selected;
    if (has_arrow(shot, mark)) draw_arrow(shot, mark, mark.arrow, theme.colour(2));
    if (const auto tip = shot.lens.project(mark.state.position + mark.arrow); tip && selected) {
      shot.list.AddCircle(im(tip->at), shot.canvas.px(9), faded(theme.colour(2), 0.55F), 0,
                          shot.canvas.px(1.2F));
    }

    if (!shot.look.force_arrows || picture.accelerations.empty()) continue;
    const Knot& now = picture.track.now;
    const Vec3d& pull = picture.accelerations.at(now.find(mark.state.id) - now.bodies.data());
    const double force = norm(pull) * std::max(mark.state.mass, picture.cast->lightest);
    if (force == 0) continue;
    // Forces span too many powers of ten for lengths in proportion.
    const double length = 0.25 * shot.lens.radius * std::min(std::sqrt(force / usual_force), 2.0);
    draw_arrow(shot, mark, pull * (length / norm(pull)), theme.colour(3));
  }
}

}  // namespace nbody::gui
