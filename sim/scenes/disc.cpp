#include "sim/scenes/disc.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "sim/scenes/between.hpp"

namespace nbody::scenes {
namespace {

using std::numbers::pi;

constexpr std::size_t kRings = 256;
constexpr double kEdge = 7;  // Scale lengths.

double square(double x) { return x * x; }

// Minus the potential of a ring of unit mass, by Gauss's arithmetic-geometric mean.
double ring_depth(double ring, double radius, double softening) {
  double a = std::sqrt(square(radius + ring) + square(softening));
  double b = std::sqrt(square(radius - ring) + square(softening));
  for (int round = 0; round < 5; ++round) b = std::sqrt(std::exchange(a, (a + b) / 2) * b);
  return 1 / a;
}

// R times the slope of `values`, which are given at evenly spaced R from 0. It spans several
// rings, to smooth over the steps that thin shells and rings leave in a potential.
std::vector<double> log_slope(const std::vector<double>& values) {
  std::vector<double> slopes(values.size());
  for (std::size_t k = 1; k < values.size(); ++k) {
    const std::size_t reach = 1 + k / 12;
    const std::size_t high = std::min(k + reach, values.size() - 1);
    const std::size_t low = k - reach;
    slopes[k] =
        static_cast<double>(k) * (values[high] - values[low]) / static_cast<double>(high - low);
  }
  return slopes;
}

}  // namespace

Disc::Disc(const DiscShape& shape, double G, double softening,
           const std::function<double(double)>& outer_depth)
    : shape_(shape) {
  const auto share_within = [](double x) { return 1 - (1 + x) * std::exp(-x); };
  for (std::size_t k = 0; k <= kRings; ++k) {
    const double x = kEdge * static_cast<double>(k) / kRings;
    radii_.push_back(x * shape.length);
    shares_.push_back(share_within(x) / share_within(kEdge));
  }

  // Two of the disc's bodies differ in z by `height` on average, which acts like more softening.
  const double thickness = std::hypot(softening, shape.height);
  std::vector<double> outer_potential;
  std::vector<double> potential;
  for (const double radius : radii_) {
    double depth = 0;
    for (std::size_t k = 0; k < kRings; ++k) {
      depth += (shares_[k + 1] - shares_[k]) *
               ring_depth((radii_[k] + radii_[k + 1]) / 2, radius, thickness);
    }
    outer_potential.push_back(-outer_depth(radius));
    potential.push_back(outer_potential.back() - G * shape.mass * depth);
  }
  const std::vector<double> circular2 = log_slope(potential);
  const std::vector<double> circular2_slope = log_slope(circular2);
  const std::vector<double> outer_circular2 = log_slope(outer_potential);

  const double mean_z2 = square(pi * shape.height) / 12;
  std::vector<double> pressure;
  for (std::size_t k = 0; k <= kRings; ++k) {
    const std::size_t ring = std::max<std::size_t>(k, 1);
    const double radius = radii_[ring];
    const double surface =
        shape.mass / (2 * pi * square(shape.length)) * std::exp(-radii_[k] / shape.length);
    // (kappa / 2 Omega)^2, which lies between Kepler's 1/4 and a rigid body's 1.
    const double ratio2 =
        std::clamp(0.5 + circular2_slope[ring] / (4 * circular2[ring]), 0.25, 1.0);
    const double kappa = 2 * std::sqrt(ratio2 * circular2[ring]) / radius;
    radial_spread_.push_back(shape.toomre * 3.36 * G * surface / kappa);
    azimuthal_spread_.push_back(radial_spread_.back() * std::sqrt(ratio2));
    pressure.push_back(std::log(surface * square(radial_spread_.back())));
    // The virial theorem in z, for the pull of the softened sheet and of the spheroids.
    const double sheet =
        pi * G * surface * 2 * mean_z2 / std::hypot(2 * mean_z2 / shape.height, softening);
    const double spheroids = outer_circular2[ring] * mean_z2 / (square(radius) + mean_z2);
    vertical_spread_.push_back(std::sqrt(sheet + spheroids));
  }
  const std::vector<double> pressure_slope = log_slope(pressure);
  for (std::size_t k = 0; k <= kRings; ++k) {
    const double lag =
        square(azimuthal_spread_[k]) - square(radial_spread_[k]) * (1 + pressure_slope[k]);
    rotation_.push_back(std::sqrt(std::max(0.0, circular2[k] - lag)));
  }
}

Motion Disc::draw(Random& random) const {
  const Between ring = Between::find(shares_, random.uniform());
  const double radius = ring.in(radii_);
  const double layer = random.uniform();
  const double z = shape_.height / 2 * std::log(layer / (1 - layer));

  // Bodies crowd towards two trailing logarithmic spirals, which fade in from the centre.
  constexpr double kWinding = 3;  // The cotangent of the pitch angle.
  const double x = radius / shape_.length;
  const double even = 2 * pi * random.uniform();
  const double crowding = shape_.arms * x * x / (1 + x * x) / 2 * std::sin(2 * even);
  const double angle = even - crowding - kWinding * std::log(x + 0.2);
  const Vec3d outward{std::cos(angle), std::sin(angle), 0};
  const Vec3d forward{-outward.y, outward.x, 0};

  const auto [radial, azimuthal] = random.normals();
  return {outward * radius + Vec3d{0, 0, z},
          outward * (radial * ring.in(radial_spread_)) +
              forward * (ring.in(rotation_) + azimuthal * ring.in(azimuthal_spread_)) +
              Vec3d{0, 0, random.normals().first * ring.in(vertical_spread_)}};
}

}  // namespace nbody::scenes
