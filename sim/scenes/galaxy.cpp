// Spiral galaxies, alone and in collision, in kpc, km/s and 1e10 solar masses.

#include <algorithm>
#include <cmath>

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

// Makes galaxies for a scene, all of one model.
class Builder {
 public:
  Builder(const Recipe& recipe, int galaxies, double halo_share, const DiscShape& shape)
      : seed_(recipe.seed),
        halo_share_(halo_share),
        softening_(softening_for(halo_share * static_cast<double>(recipe.bodies) / galaxies)),
        gravity_(softening_),
        halo_(gravity_.halo()),
        bulge_(gravity_.bulge()),
        disc_(gravity_.disc(shape)) {
    scene_.units = kGalacticUnits;
    scene_.start.bodies = io::blank_bodies(recipe.bodies);
    scene_.start.bodies.groups.clear();
    if (recipe.bodies > kFewBodies) {
      scene_.start.settings.softening = softening_;
      scene_.start.settings.dt = gravity_.step();
    }
  }

  [[nodiscard]] const Gravity& gravity() const { return gravity_; }
  [[nodiscard]] Slice bodies() { return Slice::of(scene_.start.bodies); }

  void add(const Slice& galaxy, const std::string& suffix, const Placement& placement) {
    const auto share_of = [](double share, std::size_t count) {
      return static_cast<std::size_t>(share * static_cast<double>(count));
    };
    const std::size_t dark = share_of(halo_share_, galaxy.size());
    const std::size_t bulge =
        share_of(kBulgeMass / (kBulgeMass + kDisc.mass), galaxy.size() - dark);
    const std::size_t disc = galaxy.size() - dark - bulge;
    fill(galaxy.part(0, dark), halo_, kHaloMass, {"halo" + suffix, Matter::dark});
    fill(galaxy.part(dark, disc), disc_, kDisc.mass, {"disc" + suffix, Matter::disc});
    fill(galaxy.part(dark + disc, bulge), bulge_, kBulgeMass, {"bulge" + suffix, Matter::bulge});
    centre(galaxy);
    place(galaxy, placement);
  }

  Scene finish(const View& view) && {
    scene_.view = view;
    return std::move(scene_);
  }

 private:
  template <class Model>
  void fill(const Slice& slice, const Model& model, double mass, Group group) {
    if (slice.size() == 0) return;
    const auto index = static_cast<std::uint8_t>(scene_.start.bodies.groups.size());
    scene_.start.bodies.groups.push_back(std::move(group));
    const double each = mass / static_cast<double>(slice.size());
    io::for_each_index(slice.size(), [&](std::size_t i) {
      Random random(seed_, slice.first + i);
      const Motion motion = model.draw(random);
      slice.mass[i] = each;
      slice.position[i] = motion.position;
      slice.velocity[i] = motion.velocity;
      slice.group[i] = index;
    });
  }

  std::uint64_t seed_;
  double halo_share_;
  double softening_;
  Gravity gravity_;
  Spheroid halo_;
  Spheroid bulge_;
  Disc disc_;
  Scene scene_;
};

}  // namespace

Scene make_galaxy(const Recipe& recipe) {
  Builder builder(recipe, 1, 0.5, kDisc);
  builder.add(builder.bodies(), "", {});
  return std::move(builder).finish({.radius = 17, .elevation = 55, .speed = 0.04});
}

Scene make_collision(const Recipe& recipe) {
  DiscShape disc = kDisc;
  disc.height = 0.45;
  disc.arms = 0.75;
  Builder builder(recipe, 2, 0.3, disc);

  // A nearly parabolic orbit in the x-y plane. Both discs spin with it, which makes long tails.
  constexpr double kApart = 50;
  constexpr double kMiss = 20;  // How far apart they would pass if they flew straight.
  const double speed = std::sqrt(4 * builder.gravity().depth(kApart));
  const Vec3d offset{kApart / 2, 0, 0};
  const Vec3d velocity =
      Vec3d{-std::sqrt(kApart * kApart - kMiss * kMiss), kMiss, 0} * (speed / kApart / 2);

  const Slice all = builder.bodies();
  const std::size_t second = all.size() / 2;
  builder.add(all.part(0, all.size() - second), " A",
              {.tilt = 15, .turn = 30, .offset = -offset, .velocity = -velocity});
  builder.add(all.part(all.size() - second, second), " B",
              {.tilt = 40, .turn = 120, .offset = offset, .velocity = velocity});
  centre(all);
  return std::move(builder).finish({.elevation = 65, .speed = 0.04});
}

}  // namespace nbody::scenes
