#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sim/io/text/columns.hpp"
#include "sim/io/text/fields.hpp"

namespace nbody::io {

// How a text file holds its bodies.
struct Layout {
  enum class Kind : std::uint8_t {
    rows,    // A body to a line.
    course,  // The same, in two dimensions and SI units, after a count and a radius.
    nemo,    // All masses, then all positions, then all velocities.
    tipsy,   // All masses, then all x, all y and so on.
  };

  Kind kind = Kind::rows;
  Columns columns;
  char separator = kBlanks;
  bool guessed = false;      // Nothing names the columns.
  std::vector<double> lead;  // The numbers before the bodies, such as a count and a time.
  Lines body{""};            // The text from the first body on.
};

// Throws InputError if the layout is unknown or could be either of two.
Layout find_layout(std::string_view text, const std::optional<std::string>& column_list);

}  // namespace nbody::io
