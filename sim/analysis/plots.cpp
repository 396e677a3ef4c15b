#include "sim/analysis/plots.hpp"

#include <algorithm>
#include <array>
#include <numbers>

#include "sim/analysis/orbit.hpp"
#include "sim/analysis/rotation_curve.hpp"
#include "sim/analysis/statistics.hpp"
#include "sim/integrate/defaults.hpp"

namespace nbody {
namespace {

using Curves = std::vector<Curve>;

// A plot of a crowd looks at this many of its bodies, so that it costs the same for any crowd.
constexpr std::size_t kSampleSize = 16384;

Curve value(std::string label, double y) { return {std::move(label), {}, {y}}; }

Curves components(const Vec3d& v) { return {value("x", v.x), value("y", v.y), value("z", v.z)}; }

std::string name_of(const Bodies& bodies, std::size_t i) {
  return bodies.name.empty() || bodies.name[i].empty() ? bodies.label(i) : bodies.name[i];
}

Curves energy(const PlotInput& in) {
  return {value("kinetic", in.now.kinetic), value("potential", in.now.potential),
          value("total", in.now.energy())};
}

// A logarithmic axis has no place for zero, and less than the last bit means nothing.
Curves relative_energy_error(const PlotInput& in) {
  return {value("error", std::max(energy_error(in.start, in.now), 1e-16))};
}

Curves momentum(const PlotInput& in) { return components(in.now.momentum); }

Curves angular_momentum(const PlotInput& in) { return components(in.now.angular_momentum); }

Curves virial_ratio(const PlotInput& in) {
  if (in.now.potential == 0) return {};
  const double drift = dot(in.now.momentum, in.now.momentum) / in.now.mass;
  return {value("2K / |W|", (2 * in.now.kinetic - drift) / -in.now.potential), value("balance", 1)};
}

Curves radii(const PlotInput& in) {
  const Summary all = compute_statistics(visible_bodies(in.simulation.sample(kSampleSize)), {}).all;
  return {value("10%", all.lagrangian_radii.front()), value("50%", all.half_mass_radius()),
          value("90%", all.lagrangian_radii.back())};
}

Curves rotation(const PlotInput& in) {
  const Plan& plan = in.simulation.plan();
  Curves curves{{"measured"}, {"from all matter"}, {"from stars alone"}};
  for (const Ring& ring :
       rotation_curve(in.simulation.sample(kSampleSize), plan.G, plan.softening)) {
    for (Curve& curve : curves) curve.x.push_back(ring.radius);
    curves[0].y.push_back(ring.speed);
    curves[1].y.push_back(ring.speed_by_all);
    curves[2].y.push_back(ring.speed_by_seen);
  }
  return curves;
}

// The heaviest body but `other`.
std::size_t heaviest(const Bodies& bodies, std::optional<std::size_t> other = {}) {
  std::size_t found = other == 0 && bodies.size() > 1 ? 1 : 0;
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    if (i != other && bodies.mass[i] > bodies.mass[found]) found = i;
  }
  return found;
}

// A figure of the selected body's motion about the heaviest other body, or in a crowd about the
// centre of mass.
template <class Figure>
Curves of_selected(const PlotInput& in, Figure figure) {
  if (!in.selected || *in.selected >= in.simulation.size()) return {};
  const std::array index{static_cast<std::uint32_t>(*in.selected)};
  const Bodies body = in.simulation.gather(index);
  OrbitState state{body.position[0], body.velocity[0]};
  if (in.simulation.size() <= kFewBodies) {
    const Bodies& bodies = in.simulation.bodies();
    state = relative_state(bodies, index[0], heaviest(bodies, index[0]));
  } else if (in.now.mass > 0) {
    state.position -= in.now.mass_moment / in.now.mass;
    state.velocity -= in.now.momentum / in.now.mass;
  }
  return {value(name_of(body, 0), figure(state))};
}

Curves speed(const PlotInput& in) {
  return of_selected(in, [](const OrbitState& s) { return norm(s.velocity); });
}

Curves distance(const PlotInput& in) {
  return of_selected(in, [](const OrbitState& s) { return norm(s.position); });
}

Curves swept_area(const PlotInput& in) {
  return of_selected(in,
                     [](const OrbitState& s) { return norm(cross(s.position, s.velocity)) / 2; });
}

Curves lead_angle(const PlotInput& in) {
  if (in.simulation.size() > kFewBodies) return {};
  const Bodies& bodies = in.simulation.bodies();
  const std::size_t sun = heaviest(bodies);
  const OrbitState planet = relative_state(bodies, heaviest(bodies, sun), sun);
  const Vec3d pole = cross(planet.position, planet.velocity);
  return of_selected(in, [&](const OrbitState& s) {
    return angle_between(planet.position, s.position, pole) * 180 / std::numbers::pi;
  });
}

Curves periods(const PlotInput& in) {
  if (in.simulation.size() > kFewBodies) return {};
  const Bodies& bodies = in.simulation.bodies();
  const std::size_t sun = heaviest(bodies);
  Curves curves;
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    if (i == sun || find_primary(bodies, i) != sun) continue;
    const double mu = in.simulation.plan().G * (bodies.mass[sun] + bodies.mass[i]);
    const Elements orbit = to_elements(relative_state(bodies, i, sun), mu);
    if (!orbit.bound()) continue;
    curves.push_back({name_of(bodies, i),
                      {std::pow(orbit.semi_major_axis, 3)},
                      {std::pow(orbit.period(mu), 2)}});
  }
  return curves;
}

constexpr std::array kPlots{
    PlotInfo{.name = "energy",
             .title = "Energy",
             .description = "Gravity trades potential energy for kinetic, and keeps their sum.",
             .y_label = "energy",
             .measure = energy},
    PlotInfo{.name = "energy-error",
             .title = "Energy error",
             .description = "How far the total energy has strayed, as a share of what it was.",
             .y_label = "relative error",
             .log_y = true,
             .measure = relative_energy_error},
    PlotInfo{.name = "momentum",
             .title = "Momentum",
             .description = "The total of all bodies, which gravity cannot change.",
             .y_label = "momentum",
             .measure = momentum},
    PlotInfo{.name = "angular-momentum",
             .title = "Angular momentum",
             .description = "The total about the origin, which gravity cannot change.",
             .y_label = "angular momentum",
             .measure = angular_momentum},
    PlotInfo{.name = "virial-ratio",
             .title = "Virial ratio",
             .description = "Twice the kinetic energy over the potential. A settled system has 1.",
             .y_label = "ratio",
             .measure = virial_ratio},
    PlotInfo{.name = "radii",
             .title = "Size",
             .description = "The radii that hold 10%, 50% and 90% of the visible mass.",
             .y_label = "radius",
             .y_quantity = Quantity::length,
             .from_zero = true,
             .measure = radii},
    PlotInfo{.name = "speed",
             .title = "Speed",
             .description =
                 "Of the selected body, seen from the heaviest other body or a crowd's centre.",
             .y_label = "speed",
             .y_quantity = Quantity::speed,
             .from_zero = true,
             .measure = speed},
    PlotInfo{
        .name = "distance",
        .title = "Distance",
        .description = "Of the selected body, from the heaviest other body or a crowd's centre.",
        .y_label = "distance",
        .y_quantity = Quantity::length,
        .from_zero = true,
        .measure = distance},
    PlotInfo{.name = "swept-area",
             .title = "Area swept per unit time",
             .description =
                 "By the line from the heaviest body to the selected one: Kepler's second law.",
             .y_label = "area / time",
             .from_zero = true,
             .measure = swept_area},
    PlotInfo{
        .name = "lead-angle",
        .title = "Degrees ahead of the planet",
        .description =
            "Of the selected body, seen from the heaviest body. The planet is the second heaviest.",
        .y_label = "degrees",
        .measure = lead_angle},
    PlotInfo{.name = "periods",
             .title = "Period² against orbit size³",
             .description =
                 "For all that orbits the heaviest body. Kepler's third law puts them on a line.",
             .x_label = "semi-major axis cubed",
             .y_label = "period squared",
             .x_quantity = Quantity::other,
             .over_time = false,
             .from_zero = true,
             .dots = true,
             .measure = periods},
    PlotInfo{.name = "rotation-curve",
             .title = "Rotation curve",
             .description =
                 "How fast the disc turns, beside the speeds that gravity can hold on a circle.",
             .x_label = "radius",
             .y_label = "speed",
             .x_quantity = Quantity::length,
             .y_quantity = Quantity::speed,
             .over_time = false,
             .from_zero = true,
             .measure = rotation},
};

}  // namespace

std::span<const PlotInfo> plot_table() { return kPlots; }

const PlotInfo* find_plot(std::string_view name) {
  const auto* found = std::ranges::find(kPlots, name, &PlotInfo::name);
  return found == kPlots.end() ? nullptr : found;
}

}  // namespace nbody
