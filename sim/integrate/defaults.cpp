#include "sim/integrate/defaults.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <numbers>

#include "sim/integrate/sample.hpp"

namespace nbody {
namespace {

using Member = Sample::Member;

constexpr double kInfinity = std::numeric_limits<double>::infinity();

// The share of the crowd whose orbits may be tighter than the one that sets the scale.
constexpr double kIgnoredShare = 0.05;

// Lengths, as shares of the crowd's spacing and of a tight orbit about a central body. An orbit
// plunges if it goes deeper than the last.
constexpr double kSofteningPerSpacing = 0.4;
constexpr double kSofteningPerOrbit = 0.001;
constexpr double kPlungePerOrbit = 0.1;

// Steps, as shares of the times to fall through the softening, in which tides act, and to swing
// past a body: on a tight orbit, which must be accurate, and on the very tightest, which must hold.
constexpr double kStepPerFall = 0.15;
constexpr double kStepPerTide = 0.1;
constexpr double kStepPerSwing = 0.03;
constexpr double kStepPerPlunge = 0.3;

// Infinite for no values.
double quantile(std::vector<double> values, double share) {
  if (values.empty()) return kInfinity;
  const auto rank = static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size() - 1));
  std::ranges::nth_element(values, values.begin() + rank);
  return values.begin()[rank];
}

template <class Items, class F>
double quantile(const Items& items, double share, F measure) {
  std::vector<double> values(items.size());
  std::ranges::transform(items, values.begin(), measure);
  return quantile(std::move(values), share);
}

// The least of a measure: over all of the individuals, and over all but a share of the crowd.
template <class F>
double least(const Sample& sample, double ignored_share, F measure) {
  return std::min(quantile(sample.individuals, 0, measure),
                  quantile(sample.crowd, ignored_share, measure));
}

// Two digits, so that the value that is printed is the one in use. Where there is nothing to go
// by, as for bodies that all lie on one point, any value serves.
double tidy(double value) {
  if (!std::isnormal(value)) return 1;
  const std::string digits = fmt::format("{:.1e}", value);
  std::from_chars(digits.data(), digits.data() + digits.size(), value);
  return value;
}

// The distance between neighbours among all the bodies, where the crowd's densest quarter ends.
double spacing(const Sample& sample) {
  constexpr double kNeighbours = 8;
  const double reach = quantile(sample.crowd, 0.25, [&](const Member& body) {
    std::vector<double> distances;
    for (const Member& other : sample.crowd) {
      if (const double r = norm(other.position - body.position); r > 0) distances.push_back(r);
    }
    const double share = std::min(1.0, kNeighbours / static_cast<double>(distances.size()));
    return quantile(std::move(distances), share);
  });
  return reach * std::cbrt(4 * std::numbers::pi / 3 / (kNeighbours * sample.stands_for));
}

// Whether one body far outweighs all others together, as the Sun does.
bool has_central_body(const Sample& sample) {
  double total = 0;
  for (const Member& body : sample.individuals) total += body.mass;
  for (const Member& body : sample.crowd) total += body.mass * sample.stands_for;
  return !sample.individuals.empty() && sample.individuals.front().mass > 0.75 * total;
}

// Too short to disturb orbits about a central body, unless some plunge at it and need a cushion.
double orbit_softening(const Sample& sample, double G) {
  const Member& centre = sample.individuals.front();
  const auto closest = [&](const Member& body) {
    return body.position == centre.position
               ? kInfinity
               : periapsis_distance(body.from(centre), G * (centre.mass + body.mass));
  };
  double tight = least(sample, kIgnoredShare, closest);
  for (const Member& planet : sample.individuals) {
    for (const Member& moon : sample.individuals) {
      if (const double r = norm(moon.position - planet.position); r > 0) tight = std::min(tight, r);
    }
  }
  if (tight == 0) return kInfinity;
  const bool plunges = least(sample, 0, closest) < kPlungePerOrbit * tight;
  return tight * (plunges ? kPlungePerOrbit : kSofteningPerOrbit);
}

// The gravity of the crowd at one body, with G = 1.
struct Field {
  Vec3d acceleration{};
  double depth = 0;  // Minus the potential.
  double tide = 0;
};

Field crowd_field(const Sample& sample, const Member& body, double softening) {
  Field field;
  for (const Member& source : sample.crowd) {
    const Vec3d d = source.position - body.position;
    const double r2 = dot(d, d) + softening * softening;
    if (&source == &body || r2 == 0) continue;
    const double depth = source.mass * sample.stands_for / std::sqrt(r2);
    field = {field.acceleration + d * (depth / r2), field.depth + depth, field.tide + depth / r2};
  }
  return field;
}

// By what factor a crowd that moves too slowly for its gravity will shrink, were it not softened.
double collapse_factor(const Sample& sample, const std::vector<Field>& fields, double G) {
  Vec3d drift{};
  for (int axis = 0; axis < 3; ++axis) {
    drift[axis] = quantile(sample.crowd, 0.5, [&](const Member& b) { return b.velocity[axis]; });
  }
  const double speed =
      quantile(sample.crowd, 0.5, [&](const Member& b) { return norm(b.velocity - drift); });
  const double depth = G * quantile(fields, 0.5, &Field::depth);
  return depth / (3 * speed * speed);  // In equilibrium this is a little under 1.
}

// The step that the crowd's own gravity needs, now and at the bottom of a collapse.
double crowd_step(const Sample& sample, double G, double softening) {
  const double gap = spacing(sample);
  if (std::isinf(gap)) return kInfinity;
  // A sample is grainier than the whole, which a longer softening makes up for.
  const double smoothing =
      std::max(softening, kSofteningPerSpacing * gap * std::cbrt(sample.stands_for));
  std::vector<Field> fields;
  fields.reserve(sample.crowd.size());
  for (const Member& body : sample.crowd) fields.push_back(crowd_field(sample, body, smoothing));
  const double pull =
      quantile(fields, 1 - kIgnoredShare, [](const Field& f) { return norm(f.acceleration); });
  if (pull == 0) return kInfinity;

  // No fixed step can follow the encounters that a much shorter softening lets through.
  const double length = std::max(softening, 0.1 * kSofteningPerSpacing * gap);
  const double size = quantile(fields, 0.5, &Field::depth) / pull;
  const double shrinks =
      std::max(1.0, std::min(collapse_factor(sample, fields, G), size / (2 * length)));
  // Within a crowd, some body will sooner or later fall straight through a black hole.
  const double hole =
      sample.individuals.empty() || has_central_body(sample) ? 0 : sample.individuals.front().mass;
  return std::min(
      {kStepPerFall * std::sqrt(length / (G * pull)) / shrinks,
       kStepPerPlunge * length * std::sqrt(length / (G * hole)),
       kStepPerTide / std::sqrt(G * quantile(fields, 1 - kIgnoredShare, &Field::tide))});
}

// The closest distance over the speed there, if the two bodies were alone.
double swing_time(const OrbitState& orbit, double mu, double softening) {
  // An orbit that aims straight in is turned aside by others, or else is past a fixed step's help.
  const double deepest = softening > 0 ? 0.002 : 0.02;
  const double r = norm(orbit.position);
  const double ahead = r > 0 ? std::max(periapsis_distance(orbit, mu), deepest * r) : 0;
  const double closest = std::hypot(ahead, softening);
  const double gain = 2 * mu * (1 / closest - 1 / std::hypot(r, softening));
  const double speed2 = std::max(dot(orbit.velocity, orbit.velocity) + gain, mu / closest);
  return closest > 0 ? closest / std::sqrt(speed2) : kInfinity;
}

// The step that orbits about single bodies need.
double orbit_step(const Sample& sample, double G, double softening) {
  const auto quickest_swing = [&](const Member& body) {
    double background =
        sample.individuals.empty() ? 0 : norm(crowd_field(sample, body, softening).acceleration);
    double time = kInfinity;
    for (const Member& centre : sample.individuals) {
      const OrbitState orbit = body.from(centre);
      const double r2 = dot(orbit.position, orbit.position);
      if (&centre == &body || centre.mass <= background * r2) continue;
      time = std::min(time, swing_time(orbit, G * (centre.mass + body.mass), softening));
      // Heavier bodies come first. One that pulls much less than they do only perturbs the
      // orbit.
      if (r2 > 0) background = std::max(background, 0.1 * centre.mass / r2);
    }
    return time;
  };
  return std::min(kStepPerSwing * least(sample, kIgnoredShare, quickest_swing),
                  kStepPerPlunge * least(sample, 0, quickest_swing));
}

}  // namespace

double suggest_softening(const Bodies& bodies, double G) {
  if (bodies.size() <= kFewBodies) return 0;
  const Sample sample = take_sample(bodies);
  return tidy(std::min(kSofteningPerSpacing * spacing(sample),
                       has_central_body(sample) ? orbit_softening(sample, G) : kInfinity));
}

double suggest_step(const Bodies& bodies, double G, double softening) {
  const Sample sample = take_sample(bodies);
  return tidy(std::min(crowd_step(sample, G, softening), orbit_step(sample, G, softening)));
}

}  // namespace nbody
