#include "sim/integrate/integrator.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <ranges>

#include "sim/error.hpp"
#include "sim/integrate/fixed_step.hpp"
#include "sim/integrate/ias15.hpp"

namespace nbody {
namespace {

template <const Scheme& kScheme>
std::unique_ptr<Integrator> make_scheme(const Checkpoint& start, const Plan& plan, Engine& engine) {
  return make_fixed_step(kScheme, start.bodies, plan, engine);
}

constexpr std::array kIntegrators{
    IntegratorInfo{"euler", 1, false, "The first thing to try, and a bad one: orbits spiral out",
                   make_scheme<kEuler>},
    IntegratorInfo{"leapfrog", 2, false, "One force sum a step, and energy does not drift",
                   make_scheme<kLeapfrog>},
    IntegratorInfo{"yoshida4", 4, false, "Three leapfrog steps that cancel each other's error",
                   make_scheme<kYoshida4>},
    IntegratorInfo{"ias15", 15, true,
                   "Chooses its own steps, and is right to rounding: for few bodies", make_ias15},
};

}  // namespace

std::span<const IntegratorInfo> integrator_table() { return kIntegrators; }

const IntegratorInfo& find_integrator(std::string_view name) {
  const auto* found = std::ranges::find(kIntegrators, name, &IntegratorInfo::name);
  if (found != kIntegrators.end()) return *found;
  throw InputError(
      fmt::format("there is no integrator '{}': choose auto, {}", name,
                  fmt::join(kIntegrators | std::views::transform(&IntegratorInfo::name), ", ")));
}

}  // namespace nbody
