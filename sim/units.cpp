#include "sim/units.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <ranges>

#include "sim/error.hpp"

namespace nbody {
namespace {

constexpr std::array kUnits{
    UnitsInfo{"nbody", "no dimensions, G = 1", Units{}},
    UnitsInfo{"solar", "AU, year, solar mass", kSolarUnits},
    UnitsInfo{"galactic", "kpc, km/s, 1e10 solar masses", kGalacticUnits},
    UnitsInfo{"si", "metre, second, kilogram", kSiUnits},
};

// One of a rising series of units. It is used for values from `from` of itself upward.
struct Rung {
  std::string_view name;
  double size;
  double from = 1;
};

constexpr std::array kLengths{Rung{"m", 1},
                              Rung{"km", 1e3},
                              Rung{"AU", si::kAu, 0.01},
                              Rung{"pc", si::kKiloparsec / 1e3, 0.1},
                              Rung{"kpc", si::kKiloparsec},
                              Rung{"Mpc", si::kKiloparsec * 1e3}};
constexpr std::array kTimes{Rung{"s", 1},
                            Rung{"h", 3600},
                            Rung{"days", si::kDay},
                            Rung{"years", si::kYear},
                            Rung{"Myr", si::kYear * 1e6, 0.1},
                            Rung{"Gyr", si::kYear * 1e9}};
constexpr std::array kSpeeds{Rung{"m/s", 1}, Rung{"km/s", 1e3}};
constexpr std::array kMasses{Rung{"kg", 1}, Rung{"Earth masses", si::kSolarMass / 332946.05, 0.01},
                             Rung{"solar masses", si::kSolarMass, 0.01}};

// `unit` is the size of the value's own unit in SI, which also decides how a zero is shown.
Measure readable(std::span<const Rung> rungs, double value, double unit) {
  if (!(unit > 0)) return {value, ""};
  const double size = (value == 0 ? 1 : std::abs(value)) * unit * (1 + 1e-9);
  Rung best = rungs.front();
  for (const Rung& rung : rungs) {
    if (size >= rung.from * rung.size) best = rung;
  }
  return {value * (unit / best.size), best.name};
}

}  // namespace

double Units::G() const {
  return physical() ? si::kG * (kilograms / metres) * (seconds / metres) * (seconds / metres) : 1;
}

std::string_view Units::name() const {
  // Codes differ in the fourth digit of the solar mass.
  const auto near = [](double a, double b) { return std::abs(a - b) <= 1e-3 * b; };
  for (const UnitsInfo& info : kUnits) {
    const Units& named = info.units;
    if (near(metres, named.metres) && near(seconds, named.seconds) &&
        near(kilograms, named.kilograms))
      return info.name;
  }
  return "custom";
}

std::span<const UnitsInfo> units_table() { return kUnits; }

Units parse_units(std::string_view name) {
  const auto* const found = std::ranges::find(kUnits, name, &UnitsInfo::name);
  if (found == kUnits.end()) {
    throw InputError(
        fmt::format("there are no units '{}': choose {}", name,
                    fmt::join(kUnits | std::views::transform(&UnitsInfo::name), ", ")));
  }
  return found->units;
}

std::string describe(const Units& units) {
  const auto* const found = std::ranges::find(kUnits, units.name(), &UnitsInfo::name);
  if (found != kUnits.end()) return fmt::format("{} ({})", found->name, found->description);
  return fmt::format("custom ({}, {}, {})", to_string(readable_length(units, 1)),
                     to_string(readable_speed(units, 1)), to_string(readable_mass(units, 1)));
}

Measure readable_length(const Units& units, double length) {
  return readable(kLengths, length, units.metres);
}

Measure readable_time(const Units& units, double time) {
  return readable(kTimes, time, units.seconds);
}

Measure readable_speed(const Units& units, double speed) {
  return readable(kSpeeds, speed, units.physical() ? units.metres / units.seconds : 0);
}

Measure readable_mass(const Units& units, double mass) {
  return readable(kMasses, mass, units.kilograms);
}

std::string to_string(const Measure& measure) {
  const double size = std::abs(measure.value);
  const std::string number = size >= 100 && size < 1e6 ? fmt::format("{:.0f}", measure.value)
                                                       : fmt::format("{:.3g}", measure.value);
  return measure.unit.empty() ? number : fmt::format("{} {}", number, measure.unit);
}

std::string calendar_date(double julian_date) {
  constexpr double kUnixEpoch = 2440587.5;
  constexpr double kMostDays = 1e7;  // The standard calendar ends near the year 32,000.
  const double days = std::floor(julian_date - kUnixEpoch);
  if (!(std::abs(days) < kMostDays)) return fmt::format("JD {:.0f}", julian_date);
  const std::chrono::year_month_day date{
      std::chrono::sys_days{std::chrono::days{static_cast<int>(days)}}};
  return fmt::format("{}-{:02}-{:02}", static_cast<int>(date.year()),
                     static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()));
}

}  // namespace nbody
