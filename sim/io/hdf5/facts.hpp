#pragma once

#include <optional>

#include "sim/io/gadget_family.hpp"
#include "sim/io/hdf5/node.hpp"

// What a snapshot says about itself, wherever GADGET-4, AREPO, GIZMO or SWIFT has put it.
namespace nbody::io::hdf5 {

// Throws InputError if the file is no snapshot.
GadgetHeader read_header(const Node& file);

// Such as "HDF5 (SWIFT)".
std::string format_name(const Node& file);

// Sets the scene's units and G, if the file states them.
void read_units(const Node& file, Scene& scene);

// The Plummer softening length that the run's parameters give to a particle type.
std::optional<double> type_softening(const Node& file, std::size_t type);

}  // namespace nbody::io::hdf5
