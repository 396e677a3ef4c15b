#pragma once

#include <functional>

#include "app/bench/report.hpp"

namespace nbody::bench {

using Filter = std::function<bool(const Result&)>;

// The report with only the results that pass, and of those that differ in nothing but their block
// size only the fastest.
Report select(Report report, const Filter& filter);

// Adds `newer` to `report`, in place of what that has on the same rungs, in the ladder's order.
void merge(Report& report, const Report& newer);

}  // namespace nbody::bench
