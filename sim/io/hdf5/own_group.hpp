#pragma once

#include <cstdint>
#include <vector>

#include "sim/io/gadget_family.hpp"
#include "sim/io/hdf5/node.hpp"
#include "sim/scene.hpp"

// The group "NBody", which makes a snapshot a checkpoint: all of a scene that GADGET's layout has
// no place for.
namespace nbody::io::hdf5 {

inline constexpr std::size_t kOwnTypes = 6;

inline std::size_t type_of(const Bodies& bodies, std::size_t index) {
  return static_cast<std::size_t>(bodies.groups[bodies.group[index]].matter);
}

std::vector<std::uint64_t> count_types(const Bodies& bodies);

// Throws InputError if the group is there but in a later version of the format.
bool has_own_group(const Node& file);

// Completes a scene whose bodies have been read type after type, and puts them back in order.
void read_own_group(const Node& file, const GadgetHeader& header, Scene& scene);

void write_own_group(const Node& file, const Scene& scene);

}  // namespace nbody::io::hdf5
