#include "tests/solvers/solver_test.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "tests/support/backends.hpp"
#include "tests/support/oracle.hpp"

namespace nbody::test {

std::string Variant::name() const {
  return fmt::format("{}_{}_{}", to_string(solver->backend), solver->name, to_string(precision));
}

std::vector<Variant> variants(const std::function<bool(const SolverInfo&)>& wanted) {
  std::vector<Variant> list;
  for (const SolverInfo& row : solver_table()) {
    if (!wanted(row)) continue;
    list.push_back({&row, Precision::fp32});
    if (!row.mixed) list.push_back({&row, Precision::fp64});
  }
  return list;
}

std::vector<Variant> all_variants() {
  return variants([](const SolverInfo&) { return true; });
}

void SolverTest::SetUp() { NBODY_REQUIRE_BACKEND(*GetParam().solver); }

Checkpoint SolverTest::start(Bodies bodies, double softening, double G) {
  return {.bodies = std::move(bodies),
          .settings = {.backend = GetParam().solver->backend,
                       .solver = std::string(GetParam().solver->name),
                       .precision = GetParam().precision,
                       .integrator = "leapfrog",
                       .dt = 1.0 / 256,
                       .softening = softening,
                       .G = G}};
}

Bodies cluster(std::size_t count, std::uint64_t seed) {
  std::mt19937_64 random(seed);
  std::normal_distribution<double> normal;
  std::uniform_real_distribution<double> enclosed(1e-6, 0.999);
  const auto gaussian = [&] { return Vec3d{normal(random), normal(random), normal(random)}; };
  Bodies bodies;
  for (std::size_t i = 0; i < count; ++i) {
    const double radius = 0.6 / std::sqrt(std::pow(enclosed(random), -2.0 / 3) - 1);
    const Vec3d direction = gaussian();
    bodies.add(1 / static_cast<double>(count), direction * (radius / norm(direction)),
               0.3 * gaussian());
  }
  return bodies;
}

void append(Bodies& bodies, const Bodies& more, const Vec3d& offset) {
  for (std::size_t i = 0; i < more.size(); ++i) {
    bodies.add(more.mass[i], more.position[i] + offset, more.velocity[i]);
  }
}

void expect_verified(Simulation& simulation, double bound, std::size_t samples) {
  const Bodies& bodies = simulation.bodies();
  const Plan& plan = simulation.plan();
  // A solver may have one kernel for steps and another that adds potentials.
  const std::vector<Vec3d> for_steps = simulation.engine().accelerations();
  const Forces forces = simulation.forces();
  ASSERT_TRUE(std::ranges::all_of(for_steps, is_finite<double>));

  const std::vector<std::uint32_t> sample = spread_sample(bodies.size(), samples);
  std::size_t over_bound = 0;
  for (const std::uint32_t i : sample) {
    const TrueForce truth = true_force(bodies, i, plan.G, plan.softening);
    const double error = norm(for_steps[i] - truth.acceleration);
    const double other_error = norm(forces.acceleration[i] - truth.acceleration);
    ASSERT_LE(error, 10 * bound * truth.size) << "body " << i;
    ASSERT_LE(other_error, 10 * bound * truth.size) << "body " << i;
    ASSERT_NEAR(forces.potential[i], truth.potential, -10 * bound * truth.potential)
        << "body " << i;
    if (std::max(error, other_error) > bound * norm(truth.acceleration)) ++over_bound;
  }
  EXPECT_LE(over_bound, sample.size() / 100);
}

void expect_verified(Simulation& simulation) {
  const Plan& plan = simulation.plan();
  const double exact_bound = plan.precision == Precision::fp32 ? 1e-4 : 1e-10;
  expect_verified(simulation, plan.solver->exact() ? exact_bound : plan.accuracy);
}

}  // namespace nbody::test
