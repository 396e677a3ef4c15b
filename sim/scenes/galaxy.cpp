// Spiral galaxies, alone and in collision, in kpc, km/s and 1e10 solar masses.

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "sim/integrate/defaults.hpp"
#include "sim/io/blocks.hpp"
#include "sim/scenes/disc.hpp"
#include "sim/scenes/generators.hpp"
#include "sim/scenes/transform.hpp"

namespace nbody::scenes {
namespace {

// The halo is light and compact, as in Barnes (1992): a deep one would hold tidal tails back.
constexpr double kHaloMass = 24;
constexpr double kBulgeMass = 0.8;
constexpr DiscShape kDisc{.mass = 3.2, .length = 3, .height = 0.6, .toomre = 1.3, .arms = 0.4};

// Hernquist's (1990) profile with a Gaussian edge.
Shells hernquist(double mass, double scale, double edge) {
  return {mass, [=](double r) {
            return std::exp(-r * r / (edge * edge)) / (r * std::pow(r + scale, 3));
          }};
}

double two_digits(double value) {
  const double unit = std::pow(10.0, 1 - std::floor(std::log10(value)));
  return std::round(value * unit) / unit;
}

// The gravity of one galaxy, as a simulation with this softening will feel it.
class Gravity {
 public:
  explicit Gravity(double softening) : softening_(softening) {}

  [[nodiscard]] double outer_depth(double radius) const {
    return G_ * (halo_.depth(radius, softening_) + bulge_.depth(radius, softening_));
  }

  // With the disc's mass spread over spheres.
  [[nodiscard]] double depth(double radius) const {
    return outer_depth(radius) + G_ * disc_.depth(radius, softening_);
  }

  [[nodiscard]] Spheroid halo() const {
    return {halo_, [&](double r) { return depth(r); }};
  }
  [[nodiscard]] Spheroid bulge() const {
    return {bulge_, [&](double r) { return depth(r); }};
  }
  [[nodiscard]] Disc disc(const DiscShape& shape) const {
    return {shape, G_, softening_, [&](double r) { return outer_depth(r); }};
  }

  // About twenty steps for the quickest orbits, which lie within one softening length.
  [[nodiscard]] double step() const {
    const double frequency = std::sqrt(2 * (depth(0) - depth(softening_))) / softening_;
    return two_digits(0.3 / frequency);
  }

 private:
  double G_ = kGalacticUnits.G();
  double softening_;
  Shells halo_ = hernquist(kHaloMass, 14, 70);
  Shells bulge_ = hernquist(kBulgeMass, 0.7, 8);
  Shells disc_{kDisc.mass, [](double r) {
                 return std::exp(-r / kDisc.length) * std::tanh(r / kDisc.height) / r;
               }};
};

// It follows the spacing of the halo's heavy bodies, whose close passes would heat the disc.
double softening_for(double halo_bodies) {
  return two_digits(std::clamp(0.3 * std::cbrt(25000 / halo_bodies), 0.04, 2.0));
}

// The bodies of a galaxy's halo, disc and bulge, and what they are called.
using Components = std::array<Slice, 3>;
constexpr std::array<std::pair<const char*, Matter>, 3> kComponents{
    {{"halo", Matter::dark}, {"disc", Matter::disc}, {"bulge", Matter::bulge}}};

std::size_t share_of(double share, std::size_t count) {
  return static_cast<std::size_t>(share * static_cast<double>(count));
}

// Shares the bodies out, and groups them. All haloes come first, then all discs, as in a snapshot.
std::vector<Components> lay_out(Bodies& bodies, std::size_t galaxies, double halo_share) {
  std::vector<Components> all(galaxies);
  bodies.groups.clear();
  std::size_t first = 0;
  for (std::size_t c = 0; c < kComponents.size(); ++c) {
    for (std::size_t g = 0; g < galaxies; ++g) {
      const std::size_t own = (bodies.size() + galaxies - 1 - g) / galaxies;
      const std::size_t dark = share_of(halo_share, own);
      const std::size_t bulge = share_of(kBulgeMass / (kBulgeMass + kDisc.mass), own - dark);
      const std::size_t count = std::array{dark, own - dark - bulge, bulge}.at(c);
      if (count == 0) continue;
      all[g].at(c) = Slice::of(bodies).part(std::exchange(first, first + count), count);
      std::ranges::fill(all[g].at(c).group, static_cast<std::uint8_t>(bodies.groups.size()));
      const auto& [name, matter] = kComponents.at(c);
      bodies.groups.push_back(
          {galaxies == 1 ? name : name + std::string{' ', static_cast<char>('A' + g)}, matter});
    }
  }
  return all;
}

// Returns the component's totals.
template <class Model>
Totals fill(const Slice& slice, const Model& model, double mass, std::uint64_t seed) {
  return io::reduce_indices(slice.size(), Totals{}, [&](std::size_t i) {
    Random random(seed, slice.first + i);
    const Motion motion = model.draw(random);
    slice.mass[i] = mass / static_cast<double>(slice.size());
    slice.position[i] = motion.position;
    slice.velocity[i] = motion.velocity;
    return Totals::of(slice.mass[i], motion.position, motion.velocity, 0);
  });
}

// A galaxy at each place, all of one model.
Scene make_galaxies(const Recipe& recipe, const std::vector<Placement>& places, double halo_share,
                    const DiscShape& shape) {
  const double softening = softening_for(halo_share * static_cast<double>(recipe.bodies) /
                                         static_cast<double>(places.size()));
  const Gravity gravity(softening);
  const Spheroid halo = gravity.halo();
  const Spheroid bulge = gravity.bulge();
  const Disc disc = gravity.disc(shape);

  Scene scene{.start = {.bodies = io::blank_bodies(recipe.bodies)}, .units = kGalacticUnits};
  const std::vector<Components> galaxies = lay_out(scene.start.bodies, places.size(), halo_share);
  for (std::size_t g = 0; g < galaxies.size(); ++g) {
    const Totals totals = fill(galaxies[g][0], halo, kHaloMass, recipe.seed) +
                          fill(galaxies[g][1], disc, shape.mass, recipe.seed) +
                          fill(galaxies[g][2], bulge, kBulgeMass, recipe.seed);
    for (const Slice& component : galaxies[g]) {
      place(component, to_rest(totals));
      place(component, places[g]);
    }
  }
  if (recipe.bodies > kFewBodies)
    scene.start.settings = {.dt = gravity.step(), .softening = softening};
  return scene;
}

}  // namespace

Scene make_galaxy(const Recipe& recipe) {
  Scene scene = make_galaxies(recipe, {Placement{}}, 0.5, kDisc);
  scene.view = {.radius = 17, .elevation = 55, .speed = 0.04};
  return scene;
}

Scene make_collision(const Recipe& recipe) {
  // A nearly parabolic orbit in the x-y plane. Both discs spin with it, which makes long tails.
  constexpr double kApart = 50;
  constexpr double kMiss = 20;  // How far apart they would pass if they flew straight.
  const double speed = std::sqrt(4 * Gravity(0).depth(kApart));
  const Vec3d offset{kApart / 2, 0, 0};
  const Vec3d velocity =
      Vec3d{-std::sqrt(kApart * kApart - kMiss * kMiss), kMiss, 0} * (speed / kApart / 2);

  DiscShape disc = kDisc;
  disc.height = 0.45;
  disc.arms = 0.75;
  Scene scene = make_galaxies(recipe,
                              {{.tilt = 15, .turn = 30, .offset = -offset, .velocity = -velocity},
                               {.tilt = 40, .turn = 120, .offset = offset, .velocity = velocity}},
                              0.3, disc);
  centre(Slice::of(scene.start.bodies));
  scene.view = {.elevation = 65, .speed = 0.04};
  return scene;
}

}  // namespace nbody::scenes
