#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "sim/analysis/totals.hpp"
#include "sim/bodies.hpp"
#include "sim/settings.hpp"

namespace nbody {

// The shares of the mass that the Lagrangian radii enclose.
inline constexpr std::array kLagrangianShares{0.1, 0.25, 0.5, 0.75, 0.9};

// Each body counts once, whatever its mass.
struct Spread {
  double mean = 0;
  double median = 0;
  double deviation = 0;  // The standard deviation of the bodies themselves: divided by N.
};

// A set of bodies in figures. Where all of them are massless, they are weighted equally.
struct Summary {
  std::string name;  // The group's, or "all".
  std::uint64_t bodies = 0;
  Totals totals;  // A group has half of its potential energy with each other group.
  Vec3d center_of_mass{};
  Vec3d mean_velocity{};    // Weighted by mass.
  double virial_ratio = 0;  // 2K / |W|, with K about `mean_velocity`; 0 if W is 0.
  Vec3d center{};  // Of the Lagrangian radii. Unlike the centre of mass, no outlier moves it.
  std::array<double, kLagrangianShares.size()> lagrangian_radii{};
  Spread speed;
  Spread mass;

  [[nodiscard]] double half_mass_radius() const { return lagrangian_radii[2]; }
};

struct Statistics {
  Summary all;
  std::vector<Summary> groups;  // Those that have bodies, in the order of Bodies::groups.
  double transfer_ms = 0;       // Copying the bodies to the device; 0 on the CPU.
  double compute_ms = 0;
};

struct StatisticsOptions {
  Backend backend = Backend::cpu;
  int device = 0;
  int threads = 1;
  bool by_group = true;
};

// `potential` is Forces::potential, or empty to leave out the potential energy. The result has the
// same bits for any thread count. Throws HardwareError.
Statistics compute_statistics(const Bodies& bodies, std::span<const double> potential,
                              const StatisticsOptions& options = {});

class Simulation;

// Of the current state, on the simulation's own backend. Costs a force sum.
Statistics compute_statistics(Simulation& simulation, bool by_group = true);

}  // namespace nbody
