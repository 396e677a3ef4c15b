#pragma once

#include <string>
#include <string_view>

#include "app/bench/report.hpp"

namespace nbody::bench {

// A report in each of the forms that `nbody bench` prints or writes.
std::string to_text(const Report& report);
std::string to_json(const Report& report);
std::string to_csv(const Report& report);
std::string to_html(const Report& report);  // One page that needs no other file.

// Reads what to_json wrote, in this version or an earlier one. Throws InputError, which calls the
// text by `name`.
Report from_json(std::string_view text, const std::string& name);

// The object that to_json writes as "machine".
std::string to_json(const Machine& machine);

}  // namespace nbody::bench
