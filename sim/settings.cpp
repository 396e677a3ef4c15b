#include "sim/settings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <span>

#include "sim/error.hpp"

namespace nbody {
namespace {

constexpr std::array<std::string_view, 2> kBackendNames{"cpu", "cuda"};
constexpr std::array<std::string_view, 2> kPrecisionNames{"single", "double"};

template <class Enum>
std::optional<Enum> parse(std::string_view what, std::span<const std::string_view> names,
                          std::string_view name) {
  if (name == "auto") return std::nullopt;
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) {
    throw InputError(
        fmt::format("there is no {} '{}': choose auto, {}", what, name, fmt::join(names, ", ")));
  }
  return static_cast<Enum>(found - names.begin());
}

}  // namespace

std::string_view to_string(Backend backend) {
  return kBackendNames.at(static_cast<std::size_t>(backend));
}

std::string_view to_string(Precision precision) {
  return kPrecisionNames.at(static_cast<std::size_t>(precision));
}

std::optional<Backend> parse_backend(std::string_view name) {
  return parse<Backend>("backend", kBackendNames, name);
}

std::optional<Precision> parse_precision(std::string_view name) {
  return parse<Precision>("precision", kPrecisionNames, name);
}

Settings Settings::with(const Settings& overrides) const {
  Settings merged = *this;
  const auto take = [&](auto... fields) {
    ((overrides.*fields ? void(merged.*fields = overrides.*fields) : void()), ...);
  };
  take(&Settings::backend, &Settings::solver, &Settings::precision, &Settings::accuracy,
       &Settings::narrowing, &Settings::integrator, &Settings::dt, &Settings::softening,
       &Settings::G, &Settings::threads, &Settings::device, &Settings::block_size);
  return merged;
}

}  // namespace nbody
