#include "app/bench/report.hpp"

#include <fmt/format.h>

namespace nbody::bench {

std::string Rung::name() const {
  if (device == 0) return fmt::format("{} {}", backend, solver);
  return fmt::format("{}:{} {}", backend, device, solver);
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
