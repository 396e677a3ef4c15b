#include "app/bench/select.hpp"

#include <algorithm>
#include <tuple>

#include "sim/solver_table.hpp"

namespace nbody::bench {
namespace {

auto place_in_ladder(const Result& result) {
  const Rung& rung = result.rung;
  const auto table = solver_table();
  const auto row = std::ranges::find_if(table, [&](const SolverInfo& solver) {
    return to_string(solver.backend) == rung.backend && solver.name == rung.solver;
  });
  return std::tuple(rung.bodies, rung.precision != "single", rung.device, row - table.begin(),
                    result.block_size);
}

}  // namespace

Report select(Report report, const Filter& filter) {
  std::vector<Result> kept;
  for (Result& result : report.results) {
    if (!filter(result)) continue;
    const auto rival = std::ranges::find(kept, result.rung, &Result::rung);
    if (rival == kept.end()) {
      kept.push_back(std::move(result));
    } else if (result.speed && (!rival->speed || result.interactions_per_second() >
                                                     rival->interactions_per_second())) {
      *rival = std::move(result);
    }
  }
  report.results = std::move(kept);
  return report;
}

void merge(Report& report, const Report& newer) {
  std::vector<Peak> peaks = newer.machine.peaks;
  for (const Peak& old : report.machine.peaks) {
    const auto same = [&](const Peak& p) {
      return p.backend == old.backend && p.device == old.device;
    };
    if (std::ranges::none_of(peaks, same)) peaks.push_back(old);
  }
  report.machine = newer.machine;
  report.machine.peaks = std::move(peaks);

  for (const Result& result : newer.results) {
    std::erase_if(report.results, [&](const Result& old) {
      return old.rung == result.rung && old.block_size == result.block_size;
    });
    report.results.push_back(result);
  }
  std::ranges::stable_sort(report.results, {}, place_in_ladder);
  for (const Skipped& skipped : newer.skipped) {
    if (std::ranges::count(report.skipped, skipped.rung, &Skipped::rung) == 0) {
      report.skipped.push_back(skipped);
    }
  }
  std::erase_if(report.skipped, [&](const Skipped& skipped) {
    return std::ranges::count(report.results, skipped.rung, &Result::rung) > 0;
  });
}

}  // namespace nbody::bench
