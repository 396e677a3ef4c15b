#include "sim/integrate/fixed_step.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "sim/integrate/defaults.hpp"
#include "sim/plan.hpp"

namespace nbody {
namespace {

// Steps handed to the engine at once: enough to hide a call's cost, and quick to count out.
constexpr std::uint64_t kBatch = 4096;

class FixedStep final : public Integrator {
 public:
  FixedStep(const Scheme& scheme, const Bodies& bodies, const Plan& plan, Engine& engine)
      : scheme_(scheme), dt_(plan.dt), hard_points_(plan.softening == 0), engine_(engine) {
    if (bodies.size() <= kFewBodies && (hard_points_ || !bodies.radius.empty())) watched_ = bodies;
  }

  Progress advance(Clock& clock, const Limit& limit, const std::stop_token& stop) override {
    Progress total;
    while (total.steps < limit.steps && !limit.reached(clock) && !total.contact) {
      const std::uint64_t most = watched_ ? 1 : std::min(limit.steps - total.steps, kBatch);
      const std::uint64_t whole = whole_steps(clock, limit, most);
      const std::uint64_t count = std::max<std::uint64_t>(whole, 1);
      double dt = whole > 0 ? dt_ : limit.time_left(clock);

      const std::optional<Contact> contact = look_ahead(dt);
      if (contact && contact->share == 0) return {.steps = total.steps, .contact = contact->pair};
      if (contact) dt *= contact->share;

      const Stepped batch = engine_.step(scheme_, dt, count, stop);
      for (std::uint64_t k = 0; k < batch.steps; ++k) tick(clock, dt, limit);
      total = {total.steps + batch.steps, batch.lost_body};
      if (batch.steps < count) break;
      if (contact) total.contact = contact->pair;
    }
    return total;
  }

 private:
  // Follows the line along which leapfrog drifts, so that no bodies pass through each other unseen.
  std::optional<Contact> look_ahead(double dt) {
    if (!watched_) return std::nullopt;
    engine_.download(watched_->position, watched_->velocity);
    std::vector<Vec3d> path = engine_.accelerations();
    for (std::size_t i = 0; i < path.size(); ++i) {
      path[i] = (watched_->velocity[i] + path[i] * (dt / 2)) * dt;
    }
    return first_contact(*watched_, path, hard_points_);
  }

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
    while (count < most && limit.time_left(clock) >= dt_ - slack(limit)) {
      tick(clock, dt_, limit);
      ++count;
    }
    return count;
  }

  Scheme scheme_;
  double dt_;
  bool hard_points_;
  Engine& engine_;
  std::optional<Bodies> watched_;  // Few bodies that could touch.
};

}  // namespace

std::unique_ptr<Integrator> make_fixed_step(const Scheme& scheme, const Bodies& bodies,
                                            const Plan& plan, Engine& engine) {
  return std::make_unique<FixedStep>(scheme, bodies, plan, engine);
}

}  // namespace nbody
