#include "app/bench/report.hpp"

#include <fmt/format.h>

#include "sim/solver_table.hpp"

namespace nbody::bench {

std::string Rung::name() const {
  std::string label = solver;
  for (const SolverInfo& row : solver_table()) {
    if (row.name == solver) label = row.label();
  }
  if (device == 0) return fmt::format("{} {}", backend, label);
  return fmt::format("{}:{} {}", backend, device, label);
}

std::string Rung::describe() const {
  return fmt::format("{}, {}, {} bodies", name(), precision, with_commas(bodies));
}

double Result::interactions_per_second() const {
  const auto count = static_cast<double>(rung.bodies);
  return count * count / (speed.value().step_ms.median / 1000);
}

std::string with_commas(std::uint64_t count) { return fmt::format("{}", fmt::group_digits(count)); }

std::string hash_text(std::uint64_t hash) { return fmt::format("{:016x}", hash); }

}  // namespace nbody::bench
