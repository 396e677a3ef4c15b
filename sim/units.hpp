#pragma once

#include <span>
#include <string>
#include <string_view>

namespace nbody {

// In SI units. The astronomical unit and the Julian year are exact by definition.
namespace si {
inline constexpr double kG = 6.67430e-11;  // CODATA 2018
inline constexpr double kAu = 149597870700;
inline constexpr double kKiloparsec = 3.0856775814913673e19;
inline constexpr double kDay = 86400;
inline constexpr double kYear = 365.25 * kDay;
inline constexpr double kSolarMass = 1.32712440040944e20 / kG;  // From the Sun's GM in DE421.
}  // namespace si

// The sizes of a source's units of length, time and mass. All are 0 in N-body units.
struct Units {
  double metres = 0;
  double seconds = 0;
  double kilograms = 0;

  [[nodiscard]] bool physical() const { return metres > 0; }

  // The constant of gravity in these units; 1 in N-body units.
  [[nodiscard]] double G() const;

  // The name that --units takes, or "custom".
  [[nodiscard]] std::string_view name() const;

  bool operator==(const Units&) const = default;
};

inline constexpr Units kSolarUnits{si::kAu, si::kYear, si::kSolarMass};
inline constexpr Units kGalacticUnits{si::kKiloparsec, si::kKiloparsec / 1000,
                                      1e10 * si::kSolarMass};
inline constexpr Units kSiUnits{1, 1, 1};

struct UnitsInfo {
  std::string_view name;
  std::string_view description;
  Units units;
};

std::span<const UnitsInfo> units_table();

// Throws an InputError that lists the known names.
Units parse_units(std::string_view name);

// Such as "galactic (kpc, km/s, 1e10 solar masses)".
std::string describe(const Units& units);

// A figure in the unit that people would use for it, such as 3.2 "Myr".
struct Measure {
  double value = 0;
  std::string_view unit;  // Empty in N-body units.
};

// Each takes a value in `units`.
Measure readable_length(const Units& units, double length);
Measure readable_time(const Units& units, double time);
Measure readable_speed(const Units& units, double speed);
Measure readable_mass(const Units& units, double mass);

// With three significant digits, such as "3.2 Myr".
std::string to_string(const Measure& measure);

// The day of a Julian date in the Gregorian calendar, such as "2000-01-01".
std::string calendar_date(double julian_date);

}  // namespace nbody
