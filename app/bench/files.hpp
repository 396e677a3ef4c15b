#pragma once

#include <filesystem>

#include "app/bench/report.hpp"

namespace nbody::bench {

// Throws InputError unless the path ends in .json, .csv or .html and can be written.
void check_report_path(const std::filesystem::path& path);

// Replaces the file atomically, in the form that its extension names.
void save_report(const Report& report, const std::filesystem::path& path);

// From a file of JSON. Throws InputError.
Report load_report(const std::filesystem::path& path);

}  // namespace nbody::bench
