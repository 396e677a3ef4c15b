#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "sim/scene.hpp"

namespace nbody::scenes {

inline constexpr std::uint64_t kDefaultSeed = 1;

// What a generator is asked for. The same recipe gives the same bits for any number of threads.
struct Recipe {
  std::uint64_t bodies = 0;
  std::uint64_t seed = kDefaultSeed;
};

struct Generator {
  std::string_view name;
  std::string_view title;
  std::string_view description;
  std::uint64_t default_bodies;  // 0 for a fixed set of bodies.
  Scene (*make)(const Recipe& recipe);
};

std::span<const Generator> generator_table();

// Null if there is none of that name.
const Generator* find_generator(std::string_view name);

Scene generate(const Generator& generator, const Recipe& recipe);

Scene make_plummer(const Recipe& recipe);
Scene make_cold_collapse(const Recipe& recipe);
Scene make_galaxy(const Recipe& recipe);
Scene make_collision(const Recipe& recipe);
Scene make_solar_system(const Recipe& recipe);

}  // namespace nbody::scenes
