#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace nbody {

// The values of options, as users type them. Each throws an InputError that says what it expects.

double parse_number(std::string_view text);  // Finite.
double parse_positive(std::string_view text);
double parse_non_negative(std::string_view text);

// A whole number from 0 up: 100000, 1e5, 100k, 1.5M, 2G or 2^20.
std::uint64_t parse_count(std::string_view text);

// A count from 1 to kMaxBodies.
std::uint64_t parse_body_count(std::string_view text);

// A count that fits an int, from 0 up and from 1 up.
int parse_index(std::string_view text);
int parse_size(std::string_view text);

// Seconds, from 90, 90s, 10m or 1.5h.
double parse_duration(std::string_view text);

// A count from 1 up.
std::uint64_t parse_interval(std::string_view text);

// The items of a comma list, without the spaces around them.
std::vector<std::string> split_list(std::string_view text);

}  // namespace nbody
