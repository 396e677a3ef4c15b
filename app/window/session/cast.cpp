#include "app/window/session/cast.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "sim/analysis/force_error.hpp"
#include "sim/integrate/defaults.hpp"

namespace nbody::gui {
namespace {

double median_mass(const Bodies& bodies, const std::vector<std::uint32_t>& sample) {
  std::vector<double> masses;
  masses.reserve(sample.size());
  for (const std::uint32_t i : sample) masses.push_back(bodies.mass[i]);
  std::ranges::sort(masses);
  return masses[masses.size() / 2];
}

// Light follows mass only so far, so that tracers show and a black hole does not blind.
std::uint8_t light_of(double mass, double usual_mass) {
  const double share = usual_mass > 0 && mass > 0 ? mass / usual_mass : 1;
  return static_cast<std::uint8_t>(std::clamp(share * Traits::kUsualLight, 16.0, 255.0));
}

}  // namespace

Cast::Cast(const Bodies& bodies) : groups(bodies.groups), ids(bodies.id) {
  count_masses(bodies);
  choose_sample(bodies);
  describe_bodies(bodies);
}

void Cast::count_masses(const Bodies& bodies) {
  group_sizes.resize(groups.size());
  for (std::size_t i = 0; i < size(); ++i) {
    const double mass = bodies.mass[i];
    ++group_sizes[bodies.group[i]];
    total_mass += mass;
    heaviest = std::max(heaviest, mass);
    if (mass > 0 && (lightest == 0 || mass < lightest)) lightest = mass;
  }
  std::size_t dark = 0;
  for (std::size_t g = 0; g < groups.size(); ++g) {
    if (groups[g].matter == Matter::dark) dark += group_sizes[g];
  }
  has_dark = dark > 0 && dark < size();
}

void Cast::choose_sample(const Bodies& bodies) {
  constexpr std::size_t kSampleSize = 1024;
  std::vector<std::uint32_t> visible;
  for (std::uint32_t i = 0; i < size(); ++i) {
    if (!has_dark || groups[bodies.group[i]].matter != Matter::dark) visible.push_back(i);
  }
  for (const std::uint32_t k : spread_sample(visible.size(), kSampleSize)) {
    sample.push_back(visible[k]);
  }
}

void Cast::describe_bodies(const Bodies& bodies) {
  constexpr double kWeightyShare = 0.02;
  const double usual_mass = median_mass(bodies, sample);
  const auto named =
      std::ranges::count_if(bodies.name, [](const auto& name) { return !name.empty(); });
  const bool names_single_out = named > 0 && named <= static_cast<std::ptrdiff_t>(kFewBodies);

  traits.resize(size());
  for (std::uint32_t i = 0; i < size(); ++i) {
    const double mass = bodies.mass[i];
    Traits& body = traits[i];
    if (i > 0 && mass == bodies.mass[i - 1] && traits[i - 1].light > 0) {
      body = traits[i - 1];  // Spares a logarithm for nearly every body of a crowd.
    } else {
      body.light = light_of(mass, usual_mass);
      body.mass_shade = static_cast<std::uint16_t>(65535 * mass_shade(mass));
    }
    body.group = bodies.group[i];
    if (size() <= kFewBodies || mass > kWeightyShare * total_mass ||
        (names_single_out && !bodies.name[i].empty())) {
      body.light = 0;
      individuals.push_back({i, ids[i], bodies.name.empty() ? "" : bodies.name[i],
                             bodies.radius.empty() ? 0 : bodies.radius[i], body.group});
    }
  }
}

double Cast::mass_shade(double mass) const {
  if (mass <= 0) return 0;
  return heaviest > lightest ? std::log(mass / lightest) / std::log(heaviest / lightest) : 0.7;
}

std::optional<std::uint32_t> Cast::index_of(std::uint64_t id) const {
  if (id < size() && ids[id] == id) return id;
  const auto found = std::ranges::find(ids, id);
  if (found == ids.end()) return std::nullopt;
  return found - ids.begin();
}

const Individual* Cast::individual(std::uint64_t id) const {
  const auto found = std::ranges::find(individuals, id, &Individual::id);
  return found == individuals.end() ? nullptr : &*found;
}

std::optional<std::uint64_t> Cast::id_named(std::string_view name) const {
  const auto found = std::ranges::find(individuals, name, &Individual::name);
  if (name.empty() || found == individuals.end()) return std::nullopt;
  return found->id;
}

std::string Cast::name_of(std::uint64_t id) const {
  const Individual* body = individual(id);
  return body != nullptr && !body->name.empty() ? body->name : fmt::format("Body {}", id);
}

}  // namespace nbody::gui
