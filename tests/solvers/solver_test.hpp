#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <ostream>
#include <string>
#include <vector>

#include "sim/simulation.hpp"

namespace nbody::test {

// A row of the solver table in one precision.
struct Variant {
  const SolverInfo* solver;
  Precision precision;

  [[nodiscard]] std::string name() const;
  friend std::ostream& operator<<(std::ostream& out, const Variant& v) { return out << v.name(); }
};

std::vector<Variant> variants(const std::function<bool(const SolverInfo&)>& wanted);
std::vector<Variant> all_variants();

// Skips where the variant's backend is unavailable.
class SolverTest : public testing::TestWithParam<Variant> {
 protected:
  void SetUp() override;

  // A leapfrog start with this variant.
  static Checkpoint start(Bodies bodies, double softening, double G = 1);
};

// A Plummer-like ball of unit mass and radius, with equal masses and small random velocities.
Bodies cluster(std::size_t count, std::uint64_t seed = 1);

// Appends `more`, moved by `offset`.
void append(Bodies& bodies, const Bodies& more, const Vec3d& offset = {});

// Compares accelerations and potentials with the oracle's on `samples` bodies: the 99th percentile
// of the error must be under `bound`, and no error over ten times that of the summed pair sizes.
void expect_verified(Simulation& simulation, double bound, std::size_t samples = 512);
void expect_verified(Simulation& simulation);

}  // namespace nbody::test
