#include "sim/integrate/fixed_step.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace nbody {
namespace {

// Steps handed to the engine at once: enough to hide a call's cost, and quick to count out.
constexpr std::uint64_t kBatch = 4096;

class FixedStep final : public Integrator {
 public:
  FixedStep(const Scheme& scheme, double dt) : scheme_(scheme), dt_(dt) {}

  Stepped advance(Engine& engine, Clock& clock, const Limit& limit,
                  const std::stop_token& stop) override {
    Stepped total;
    while (total.steps < limit.steps && !limit.reached(clock)) {
      const std::uint64_t whole = whole_steps(clock, limit, limit.steps - total.steps);
      const double dt = whole > 0 ? dt_ : limit.time_left(clock);
      const std::uint64_t count = std::max<std::uint64_t>(whole, 1);

      const Stepped batch = engine.step(scheme_, dt, count, stop);
      for (std::uint64_t k = 0; k < batch.steps; ++k) tick(clock, dt, limit);
      total = {total.steps + batch.steps, batch.lost_body};
      if (batch.steps < count) break;
    }
    return total;
  }

 private:
  // A gap to `until` that is only the rounding of decimal times, and so is worth no step.
  [[nodiscard]] double slack(const Limit& limit) const {
    const double ulp = std::numeric_limits<double>::epsilon() * std::abs(limit.until.value_or(0));
    return std::min(4 * ulp + 1e-10 * dt_, dt_ / 4);
  }

  void tick(Clock& clock, double dt, const Limit& limit) const {
    clock.tick(dt);
    if (limit.time_left(clock) <= slack(limit)) limit.land(clock);
  }

  // Counts on a copy of the clock, so that the answer is the same however the steps are split.
  [[nodiscard]] std::uint64_t whole_steps(Clock clock, const Limit& limit,
                                          std::uint64_t most) const {
    std::uint64_t count = 0;
    while (count < std::min(most, kBatch) && limit.time_left(clock) >= dt_ - slack(limit)) {
      tick(clock, dt_, limit);
      ++count;
    }
    return count;
  }

  Scheme scheme_;
  double dt_;
};

}  // namespace

std::unique_ptr<Integrator> make_fixed_step(const Scheme& scheme, double dt) {
  return std::make_unique<FixedStep>(scheme, dt);
}

}  // namespace nbody
