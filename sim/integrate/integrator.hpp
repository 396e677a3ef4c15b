#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "sim/checkpoint.hpp"
#include "sim/engine.hpp"
#include "sim/integrate/contact.hpp"

namespace nbody {

// Advancing ends at whichever comes first. The last step is shortened to end at `until` exactly.
struct Limit {
  std::uint64_t steps = std::numeric_limits<std::uint64_t>::max();
  std::optional<double> until;

  [[nodiscard]] bool reached(const Clock& clock) const { return until && clock.time >= *until; }

  [[nodiscard]] double time_left(const Clock& clock) const {
    return until ? (*until - clock.time) - clock.carry : std::numeric_limits<double>::infinity();
  }

  // Sets a clock that has come to within rounding of `until` to exactly that.
  void land(Clock& clock) const { clock = {until.value_or(clock.time), 0, clock.step}; }
};

struct Progress {
  std::uint64_t steps = 0;
  std::optional<std::size_t> lost_body;  // Its state stopped being finite in the step after those.
  std::optional<BodyPair> contact;       // They touch now, and must be merged before the next step.
};

// Moves the state that an engine holds. The engine has the current state whenever `advance`
// returns.
class Integrator {
 public:
  virtual ~Integrator() = default;

  // Ticks `clock` once for each step.
  virtual Progress advance(Clock& clock, const Limit& limit, const std::stop_token& stop) = 0;

  // For Checkpoint::integrator_state.
  [[nodiscard]] virtual std::vector<double> state() const { return {}; }
};

struct IntegratorInfo {
  std::string_view name;
  int order;
  bool adaptive;  // Chooses its own steps, and takes only exact double-precision solvers.
  std::string_view description;
  std::unique_ptr<Integrator> (*make)(const Checkpoint& start, const Plan& plan, Engine& engine);
};

std::span<const IntegratorInfo> integrator_table();

// Throws an InputError that lists the known names.
const IntegratorInfo& find_integrator(std::string_view name);

}  // namespace nbody
