#include "sim/solver_choice.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "sim/error.hpp"
#include "sim/hardware.hpp"
#include "sim/integrate/defaults.hpp"

namespace nbody {
namespace {

// A GPU step takes about as long to launch as one core takes to sum this many bodies.
constexpr std::size_t kGpuAbove = 256;
// The finest accuracy that single precision keeps.
constexpr double kFinestSingle = 1e-5;

std::string solver_names(std::optional<Backend> backend) {
  std::vector<std::string_view> names{"auto"};
  for (const SolverInfo& row : solver_table()) {
    const bool listed = std::ranges::count(names, row.name) > 0;
    if (row.backend == backend.value_or(row.backend) && !listed) names.push_back(row.name);
  }
  return fmt::format("{}", fmt::join(names, ", "));
}

// The backend that the settings leave no choice about.
std::optional<Backend> required_backend(const Settings& asked) {
  if (!asked.solver) return asked.backend;
  const bool on_cpu = find_solver(Backend::cpu, *asked.solver) != nullptr;
  const bool on_cuda = find_solver(Backend::cuda, *asked.solver) != nullptr;
  if (asked.backend ? find_solver(*asked.backend, *asked.solver) == nullptr : !on_cpu && !on_cuda) {
    throw InputError(
        fmt::format("there is no solver '{}'{}: choose {}", *asked.solver,
                    asked.backend ? fmt::format(" on {}", to_string(*asked.backend)) : "",
                    solver_names(asked.backend)));
  }
  if (on_cpu && on_cuda) return asked.backend;
  return on_cpu ? Backend::cpu : Backend::cuda;
}

Backend choose_backend(const Checkpoint& start, int device, std::vector<std::string>& notes) {
  if (const auto required = required_backend(start.settings)) {
    if (const auto reason = why_unavailable(*required, device)) {
      throw HardwareError(
          fmt::format("the {} backend is unavailable: {}", to_string(*required), *reason));
    }
    return *required;
  }
  const Backend best =
      start.chosen.backend.value_or(start.bodies.size() > kGpuAbove ? Backend::cuda : Backend::cpu);
  if (const auto reason = why_unavailable(best, device)) {
    notes.push_back(fmt::format("Using the CPU: {}.", *reason));
    return Backend::cpu;
  }
  return best;
}

Precision choose_precision(const Checkpoint& start, const Plan& plan) {
  const bool too_fine = plan.accuracy < kFinestSingle;
  if (start.settings.precision == Precision::fp32) {
    if (plan.integrator->adaptive) {
      throw InputError(
          fmt::format("{} needs double precision: drop --precision single, or use "
                      "--integrator leapfrog",
                      plan.integrator->name));
    }
    if (too_fine) {
      throw InputError(
          fmt::format("single precision cannot keep an accuracy of {}: use "
                      "--precision double",
                      plan.accuracy));
    }
  }
  if (start.settings.precision) return *start.settings.precision;
  if (plan.integrator->adaptive || too_fine) return Precision::fp64;
  return start.chosen.precision.value_or(start.bodies.size() <= kFewBodies ? Precision::fp64
                                                                           : Precision::fp32);
}

}  // namespace

void choose_solver(const Checkpoint& start, Plan& plan, std::vector<std::string>& notes) {
  plan.precision = choose_precision(start, plan);
  const Backend backend = choose_backend(start, plan.device, notes);
  plan.solver =
      find_solver(backend, start.settings.solver.value_or(start.chosen.solver.value_or("")));
  if (plan.solver == nullptr) {
    plan.solver = find_solver(backend, backend == Backend::cpu ? "simd" : "symmetric");
  }
}

std::uint64_t smooth_body_count(const Settings& settings) {
  const int device = settings.device.value_or(0);
  if (required_backend(settings) != Backend::cpu && !why_unavailable(Backend::cuda, device)) {
    return 1000 * static_cast<std::uint64_t>(cuda_info().devices.at(device).multiprocessors);
  }
  return 10'000;
}

}  // namespace nbody
