#include <fmt/format.h>

#include <glm/trigonometric.hpp>

#include "app/window/actions.hpp"
#include "app/window/panels/panels.hpp"
#include "app/window/stage/orbit_of.hpp"
#include "app/window/ui/figures.hpp"

namespace nbody::gui {
namespace {

// All three components in the unit that suits the vector's length.
std::string format_vector(const Vec3d& v, const Measure& length) {
  const Vec3d shown = length.value > 0 ? v * (length.value / norm(v)) : v;
  const int decimals = length.value >= 100 ? 0 : length.value >= 10 ? 1 : length.value >= 1 ? 2 : 3;
  return fmt::format("{1:.{0}f}, {2:.{0}f}, {3:.{0}f} {4}", decimals, shown.x, shown.y, shown.z,
                     length.unit);
}

void draw_mass(Context& context, const BodyState& body, const Units& units) {
  Ui& ui = context.ui;
  const auto set_mass = [&](double mass) {
    action::edit_body(context, body.id,
                      [mass](Bodies& bodies, std::size_t index) { bodies.mass[index] = mass; });
  };
  const Disabled still(!context.status.plan);
  if (const auto mass =
          ui.number("Mass", body.mass,
                    fmt::format("{}. Type a mass in the source's units, and press Enter.",
                                to_string(readable_mass(units, body.mass))))) {
    set_mass(*mass);
  }
  const float width = Ui::share(4);
  const Disabled massless(body.mass == 0);
  for (const auto& [label, factor] : {std::pair{"÷10", 0.1}, {"÷2", 0.5}, {"×2", 2}, {"×10", 10}}) {
    if (factor > 0.1) ImGui::SameLine();
    if (ui.button(label, "Change the mass by this factor.", width)) set_mass(body.mass * factor);
  }
}

void draw_state(Ui& ui, const BodyState& body, const Units& units) {
  const Measure speed = readable_speed(units, norm(body.velocity));
  ui.figure("Position", format_vector(body.position, readable_length(units, norm(body.position))),
            "x, y and z. Drag the body to move it.");
  ui.figure("Velocity", format_vector(body.velocity, speed),
            "x, y and z. Drag the tip of the green arrow to change it.");
  ui.figure("Speed now", to_string(speed), "In the source's frame of reference.");
}

void draw_elements(Ui& ui, const Orbit& orbit, const Cast& cast, const Units& units) {
  const Elements& elements = orbit.elements;
  const auto length = [&units](double value) { return to_string(readable_length(units, value)); };
  const auto degrees = [](double angle) { return fmt::format("{:.1f}°", glm::degrees(angle)); };
  ImGui::Separator();
  ui.text(fmt::format("{} {}", elements.bound() ? "Orbits" : "Flies past",
                      cast.name_of(orbit.primary.id)),
          ui.theme().text, {14, Face::medium});
  ui.figure("Distance", length(norm(orbit.relative.position)), "Between the two, now.");
  if (elements.bound()) {
    ui.figure("Period", to_string(readable_time(units, elements.period(orbit.mu))),
              "Of this orbit, if nothing else pulled.");
    ui.figure("Semi-major axis", length(elements.semi_major_axis), "Half the ellipse's length.");
  }
  ui.figure("Eccentricity", fmt::format("{:.3f}", elements.eccentricity),
            "0 is a circle. From 1 up, the body escapes.");
  ui.figure("Closest approach", length(periapsis_distance(orbit.relative, orbit.mu)),
            "The periapsis distance.");
  ui.figure("Inclination", degrees(elements.inclination), "To the x-y plane.");
  ui.figure("Node, periapsis",
            degrees(elements.ascending_node) + ", " + degrees(elements.periapsis_argument),
            "The longitude of the ascending node, and the argument of periapsis.");
}

void draw_buttons(Context& context, bool has_orbit) {
  Ui& ui = context.ui;
  const Mount& mount = context.stage.rig.mount();
  const std::optional<std::uint64_t> id = context.stage.selected;
  const float width = Ui::share(3);
  if (ui.button("Follow",
                "Keep this body in the middle, with trails as it sees them (F, or a double click).",
                width, mount == Mount{id}))
    action::toggle_following(context);
  ImGui::SameLine();
  {
    const Disabled alone(!has_orbit);
    if (ui.button("Turn",
                  "Turn with this body and the one that it orbits, and mark their Lagrange points.",
                  width, mount.partner == id)) {
      action::toggle_turning(context);
    }
  }
  ImGui::SameLine();
  const Disabled still(!context.status.plan);
  if (ui.button("Delete", "Remove this body (Delete). Ctrl+Z brings it back.", width))
    action::delete_selected(context);
}

}  // namespace

void draw_body_card(Context& context) {
  Ui& ui = context.ui;
  const Picture& picture = *context.stage.picture();
  const BodyState* body = picture.track.now.find(context.stage.selected);
  if (body == nullptr) return;
  // In large type the card covers much of the picture, so it waits to be asked for.
  if (context.desk.preferences.presentation && body->id == context.stage.preselected) return;
  const Units& units = picture.opened->scene.units;
  const float width = ui.px(246);
  ImGui::SetNextWindowSizeConstraints(
      {width, 0}, {width, context.viewport.size.y - context.viewport.foot - ui.px(20)});
  const Pane pane("body", {context.viewport.size.x - ui.px(12), ui.px(12)}, {1, 0}, {width, 0});
  ImGui::AlignTextToFramePadding();
  ui.text(picture.cast->name_of(body->id), ui.theme().text, {17, Face::medium});
  ImGui::SameLine(width - ui.px(42));
  const bool closed = ui.icon_button("Deselect", Icon::close, "Deselect (Esc).");

  draw_mass(context, *body, units);
  const std::optional<Orbit> orbit = orbit_of(picture, body->id);
  draw_buttons(context, orbit.has_value());
  // A scene that selects a body by itself is not to be hidden behind the figures.
  const bool asked_for = picture.opened->scene.view.select.empty();
  ImGui::PushID(static_cast<int>(asked_for));
  if (ui.section("State and orbit", "Its position, velocity and orbital elements.", asked_for)) {
    draw_state(ui, *body, units);
    if (orbit) draw_elements(ui, *orbit, *picture.cast, units);
  }
  ImGui::PopID();
  if (closed) context.stage.selected.reset();
}

}  // namespace nbody::gui
