#pragma once

#include <string>
#include <string_view>

#include "sim/engine.hpp"
#include "sim/io/new_file.hpp"

namespace nbody::io {

// The bodies as CSV, with their forces if those are given.
void write_table(const Bodies& bodies, const Forces* forces, NewFile& file);

// Text as one cell of a CSV file, which a spreadsheet will not take for a formula.
std::string cell_from_name(std::string_view name);

// The reverse, for a field as `split` gives it.
std::string name_from_cell(std::string_view field);

}  // namespace nbody::io
