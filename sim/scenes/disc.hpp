#pragma once

#include <functional>
#include <vector>

#include "sim/scenes/spheroid.hpp"

namespace nbody::scenes {

struct DiscShape {
  double mass;
  double length;  // The surface density falls as exp(-R / length).
  double height;  // The density falls as sech^2(z / height).
  double
      toomre;   // Toomre's Q: how far random motion exceeds the least that keeps it from clumping.
  double arms;  // The contrast of the two spiral arms that it starts with, from 0 to below 1.
};

// An exponential disc that spins anticlockwise about z. Its speeds follow from the epicyclic
// approximation and the Jeans equations, as in Hernquist (1993), with softened gravity.
class Disc {
 public:
  // `outer_depth` is minus the potential of the bulge and the halo.
  Disc(const DiscShape& shape, double G, double softening,
       const std::function<double(double radius)>& outer_depth);

  [[nodiscard]] Motion draw(Random& random) const;

 private:
  DiscShape shape_;
  std::vector<double> radii_;
  std::vector<double> shares_;  // Of the mass, within each radius.
  std::vector<double> rotation_;
  std::vector<double> radial_spread_;
  std::vector<double> azimuthal_spread_;
  std::vector<double> vertical_spread_;
};

}  // namespace nbody::scenes
