#pragma once

#include <string>
#include <vector>

#include "app/bench/report.hpp"

namespace nbody::bench {

// Figures as people read them, for the terminal, the HTML page and the window alike.
struct Table {
  std::string title;
  std::vector<std::vector<std::string>> rows;  // The first holds the headings.
};

// For each size and precision, the ladder and then where its time and energy go. For a sweep
// through many sizes, only one table of times for each precision.
std::vector<Table> make_tables(const Report& report);

// Sentences on crossovers, soaks, peaks and skipped rungs, and on how to read the tables.
std::vector<std::string> make_remarks(const Report& report);

// With columns padded to line up: the first to the left, the others to the right.
std::string to_text(const Table& table);

// Three or four significant digits and no exponent: "0.0123", "45.6", "3,250".
std::string readable(double value);

}  // namespace nbody::bench
