#include "sim/integrate/sample.hpp"

#include <algorithm>
#include <functional>
#include <random>

#include "sim/integrate/defaults.hpp"

namespace nbody {
namespace {

constexpr std::size_t kCrowdSize = 1024;
constexpr std::size_t kMostIndividuals = 32;
constexpr double kOutweighs = 100;  // Times the crowd's median mass.

// One from each of equal runs of bodies, at a random place, so that a lattice sets no pattern.
std::vector<std::size_t> draw_evenly(std::size_t count) {
  std::mt19937_64 random;
  std::vector<std::size_t> drawn(std::min(count, kCrowdSize));
  for (std::size_t k = 0; k < drawn.size(); ++k) {
    const std::size_t first = k * count / drawn.size();
    drawn[k] = first + random() % ((k + 1) * count / drawn.size() - first);
  }
  return drawn;
}

// Up to `most` of the bodies that weigh more than `floor`, heaviest first.
std::vector<std::size_t> heaviest(const std::vector<double>& mass, double floor, std::size_t most) {
  const auto mass_of = [&mass](std::size_t i) { return mass[i]; };
  std::vector<std::size_t> found;
  for (std::size_t i = 0; i < mass.size(); ++i) {
    if (mass[i] <= floor) continue;
    found.insert(std::ranges::upper_bound(found, mass[i], std::greater{}, mass_of), i);
    if (found.size() <= most) continue;
    found.pop_back();
    floor = mass[found.back()];
  }
  return found;
}

std::vector<Sample::Member> members(const Bodies& bodies, const std::vector<std::size_t>& indices) {
  std::vector<Sample::Member> result;
  result.reserve(indices.size());
  for (const auto i : indices)
    result.push_back({bodies.mass[i], bodies.position[i], bodies.velocity[i]});
  return result;
}

}  // namespace

Sample take_sample(const Bodies& bodies) {
  if (bodies.size() <= kFewBodies) return {members(bodies, heaviest(bodies.mass, -1, kFewBodies))};

  auto crowd = draw_evenly(bodies.size());
  std::ranges::stable_sort(crowd, {}, [&](std::size_t i) { return bodies.mass[i]; });
  const double median_mass = bodies.mass[crowd[crowd.size() / 2]];
  const auto individuals = heaviest(bodies.mass, kOutweighs * median_mass, kMostIndividuals);
  std::erase_if(crowd, [&](std::size_t i) { return std::ranges::count(individuals, i) > 0; });
  return {
      members(bodies, individuals), members(bodies, crowd),
      static_cast<double>(bodies.size() - individuals.size()) / static_cast<double>(crowd.size())};
}

}  // namespace nbody
