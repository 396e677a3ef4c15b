#pragma once

#include <functional>
#include <stop_token>

#include "app/bench/report.hpp"
#include "app/bench/request.hpp"

namespace nbody::bench {

// Called on the measuring thread before each rung, with the report so far.
using Progress = std::function<void(const Report& report, const Rung& next)>;

// How many results and skipped rungs the finished report will hold.
std::size_t count_rungs(const Request& request);

// Verifies and times each rung of the request. If `stop` is requested, returns what is finished.
// Throws InputError or HardwareError for a request that cannot be met at all.
Report run_benchmark(const Request& request, const Progress& progress = {},
                     const std::stop_token& stop = {});

}  // namespace nbody::bench
