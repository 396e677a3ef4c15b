#pragma once

#include <array>
#include <memory>

#include "sim/integrate/integrator.hpp"
#include "sim/physics/scheme.hpp"

namespace nbody {

// Moves with the old velocity, then speeds up with the old force.
inline constexpr std::array kEulerStages{Stage{.drift = 1, .late_kick = 1}};
inline constexpr Scheme kEuler{kEulerStages, {}};

// Half a kick, a drift, half a kick.
inline constexpr std::array kLeapfrogStages{Stage{.kick = 0.5, .drift = 1}};
inline constexpr Scheme kLeapfrog{kLeapfrogStages, {.kick = 0.5}};

// Three leapfrog steps, the middle one backwards, whose third-order errors cancel (Yoshida 1990).
inline constexpr double kYoshidaOuter = 1.3512071919596576340;  // 1 / (2 - 2^(1/3))
inline constexpr double kYoshidaInner = 1 - 2 * kYoshidaOuter;
inline constexpr std::array kYoshida4Stages{
    Stage{.kick = kYoshidaOuter / 2, .drift = kYoshidaOuter},
    Stage{.kick = (kYoshidaOuter + kYoshidaInner) / 2, .drift = kYoshidaInner},
    Stage{.kick = (kYoshidaInner + kYoshidaOuter) / 2, .drift = kYoshidaOuter}};
inline constexpr Scheme kYoshida4{kYoshida4Stages, {.kick = kYoshidaOuter / 2}};

std::unique_ptr<Integrator> make_fixed_step(const Scheme& scheme, const Bodies& bodies,
                                            const Plan& plan, Engine& engine);

}  // namespace nbody
