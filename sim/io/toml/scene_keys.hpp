#pragma once

#include <array>
#include <string_view>

// What reading and writing a scene file must agree on.
namespace nbody::io {

// Raise it only for a change that an older program would misread, and keep reading the old ones.
inline constexpr int kSceneFormat = 1;

// By Matter.
inline constexpr std::array<std::string_view, 6> kMatterNames{"gas",   "dark",  "disc",
                                                              "bulge", "stars", "other"};

}  // namespace nbody::io
