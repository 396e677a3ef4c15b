#include "sim/scenes/spheroid.hpp"

#include <algorithm>
#include <cmath>

#include "sim/scenes/between.hpp"

namespace nbody::scenes {
namespace {

constexpr std::size_t kRadii = 256;
constexpr double kInnermost = 0.004;  // kpc
constexpr double kOutermost = 400;

// The density in phase space, up to a factor, for the energies between each two neighbouring
// depths. With the density taken as linear in the depth between them, Abel's integral is a sum.
std::vector<double> eddington(const std::vector<double>& density,
                              const std::vector<double>& depth) {
  std::vector<double> integral(kRadii);
  for (std::size_t i = 0; i < kRadii; ++i) {
    for (std::size_t k = i; k + 1 < kRadii; ++k) {
      const double slope = (density[k] - density[k + 1]) / (depth[k] - depth[k + 1]);
      integral[i] += slope * (std::sqrt(depth[i] - depth[k + 1]) - std::sqrt(depth[i] - depth[k]));
    }
  }
  std::vector<double> phase_density(kRadii - 1);
  for (std::size_t k = 0; k + 1 < kRadii; ++k) {
    phase_density[k] = std::max(0.0, (integral[k] - integral[k + 1]) / (depth[k] - depth[k + 1]));
  }
  return phase_density;
}

void normalise(std::vector<double>& running_sums) {
  const double total = running_sums.back();
  for (double& sum : running_sums) sum = total > 0 ? sum / total : 0;
  running_sums.back() = 1;
}

}  // namespace

Shells::Shells(double mass, const std::function<double(double)>& density) : mass_(mass) {
  for (std::size_t k = 0; k < kRadii; ++k) {
    const double along = static_cast<double>(k) / (kRadii - 1);
    radii_.push_back(kInnermost * std::pow(kOutermost / kInnermost, along));
    densities_.push_back(density(radii_.back()));
  }
  shares_.push_back(0);
  for (std::size_t k = 0; k + 1 < kRadii; ++k) {
    const double middle = (radii_[k] + radii_[k + 1]) / 2;
    shares_.push_back(shares_.back() +
                      density(middle) * middle * middle * (radii_[k + 1] - radii_[k]));
  }
  normalise(shares_);
}

double Shells::depth(double radius, double softening) const {
  const auto softened = [&](double distance) {
    return std::sqrt(distance * distance + softening * softening);
  };
  double sum = 0;
  for (std::size_t k = 0; k + 1 < kRadii; ++k) {
    const double shell = (radii_[k] + radii_[k + 1]) / 2;
    sum +=
        (shares_[k + 1] - shares_[k]) * 2 / (softened(radius + shell) + softened(radius - shell));
  }
  return mass_ * sum;
}

Spheroid::Spheroid(Shells shells, const std::function<double(double)>& depth)
    : shells_(std::move(shells)), speeds_(kRadii - 1) {
  std::vector<double> depths;
  for (const double radius : shells_.radii()) depths.push_back(depth(radius));
  const std::vector<double> phase_density = eddington(shells_.densities(), depths);
  for (std::size_t i = 0; i + 1 < kRadii; ++i) {
    auto& [cubes, shares] = speeds_[i] = {{0}, {0}};
    const double here = (depths[i] + depths[i + 1]) / 2;
    for (std::size_t k = i; k + 1 < kRadii; ++k) {
      const double squared_speed = 2 * (here - depths[k + 1]);
      const double cube = squared_speed * std::sqrt(squared_speed);
      shares.push_back(shares.back() + phase_density[k] * (cube - cubes.back()));
      cubes.push_back(cube);
    }
    normalise(shares);
  }
}

Motion Spheroid::draw(Random& random) const {
  const Between shell = Between::find(shells_.shares(), random.uniform());
  const Speeds& speeds = speeds_[shell.index];
  const double speed = std::cbrt(Between::find(speeds.shares, random.uniform()).in(speeds.cubes));
  return {random.direction() * shell.in(shells_.radii()), random.direction() * speed};
}

}  // namespace nbody::scenes
