#pragma once

#include <optional>
#include <string>

#include "sim/settings.hpp"

namespace nbody::io {

// Calls `visit(name, field)` for each setting that snapshots and scene files hold. The thread count
// and the device belong to a machine, and are left out.
template <class MaybeConstSettings, class Visit>
void visit_settings(MaybeConstSettings& settings, const Visit& visit) {
  visit("G", settings.G);
  visit("integrator", settings.integrator);
  visit("dt", settings.dt);
  visit("softening", settings.softening);
  visit("accuracy", settings.accuracy);
  visit("precision", settings.precision);
  visit("backend", settings.backend);
  visit("solver", settings.solver);
  visit("narrowing", settings.narrowing);
  visit("block_size", settings.block_size);
}

inline void parse_setting(const std::string& text, std::optional<Backend>& value) {
  value = parse_backend(text);
}

inline void parse_setting(const std::string& text, std::optional<Precision>& value) {
  value = parse_precision(text);
}

inline void parse_setting(const std::string& text, std::optional<std::string>& value) {
  value = text == "auto" ? std::nullopt : std::optional(text);
}

}  // namespace nbody::io
