#pragma once

#include <functional>
#include <vector>

#include "sim/scenes/random.hpp"

namespace nbody::scenes {

struct Motion {
  Vec3d position, velocity;
};

// Mass in concentric shells, on one fixed grid of radii in kpc.
class Shells {
 public:
  // `density` need only be proportional to the true one.
  Shells(double mass, const std::function<double(double radius)>& density);

  // Minus the softened potential, with G = 1.
  [[nodiscard]] double depth(double radius, double softening) const;

  [[nodiscard]] const std::vector<double>& radii() const { return radii_; }
  [[nodiscard]] const std::vector<double>& densities() const { return densities_; }
  [[nodiscard]] const std::vector<double>& shares() const { return shares_; }

 private:
  double mass_;
  std::vector<double> radii_;
  std::vector<double> densities_;
  std::vector<double> shares_;  // Of the mass, within each radius.
};

// A bulge or a halo with isotropic orbits, in equilibrium by Eddington's formula (Binney and
// Tremaine 2008, section 4.3.1).
class Spheroid {
 public:
  // `depth` is minus the potential of the whole galaxy.
  Spheroid(Shells shells, const std::function<double(double radius)>& depth);

  [[nodiscard]] Motion draw(Random& random) const;

 private:
  // At one radius: cubed speeds, and the share of the bodies that are slower than each.
  struct Speeds {
    std::vector<double> cubes;
    std::vector<double> shares;
  };

  Shells shells_;
  std::vector<Speeds> speeds_;
};

}  // namespace nbody::scenes
