#include "sim/simulation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "sim/error.hpp"
#include "sim/force_audit.hpp"

namespace nbody {

Simulation::Simulation(Checkpoint start, const std::stop_token& stop) : state_(std::move(start)) {
  const Settings earlier = state_.chosen;
  start_engine();
  // A run that goes on as it was keeps to its own schedule of audits.
  started_ = state_.clock.step % kStepsPerAudit != 0 && earlier == state_.chosen;
  check_due_ = !started_;
  if (check_due_) check_forces(stop);
}

void Simulation::configure(const Settings& settings, const std::stop_token& stop) {
  Checkpoint next = checkpoint();
  next.settings = settings;
  next.chosen = {.dt = plan_.dt, .softening = plan_.softening, .G = plan_.G};
  Simulation replacement(std::move(next), stop);
  replacement.notes_.insert(replacement.notes_.begin(), notes_.begin(), notes_.end());
  replacement.dissipated_ = dissipated_;
  *this = std::move(replacement);
}

void Simulation::start_engine() {
  plan_ = make_plan(state_, notes_);
  state_.chosen = plan_.choices();
  integrator_.reset();
  engine_.reset();
  engine_ = make_engine(state_.bodies, plan_);
  integrator_ = plan_.integrator->make(state_, plan_, *engine_);
}

std::uint64_t Simulation::advance(const Limit& limit, const std::stop_token& stop) {
  const Stopwatch watch;
  std::uint64_t steps = 0;
  while (steps < limit.steps && (!check_due_ || check_forces(stop))) {
    Limit part{limit.steps - steps, limit.until};
    if (needs_audit(plan_)) {
      part.steps = std::min(part.steps, kStepsPerAudit - state_.clock.step % kStepsPerAudit);
    }
    const Progress done = integrator_->advance(state_.clock, part, stop);
    state_is_current_ = false;
    if (done.lost_body) {
      throw RunError(fmt::format(
          "in step {} the state of {} stopped being finite: use a larger --softening, a smaller "
          "--dt or --precision double",
          state_.clock.step + 1, state_.bodies.label(*done.lost_body)));
    }
    steps += done.steps;
    if (done.steps > 0) {
      started_ = true;
      check_due_ = needs_audit(plan_) && state_.clock.step % kStepsPerAudit == 0;
    }
    if (done.contact) {
      merge_bodies(*done.contact);
    } else if (done.steps < part.steps) {
      break;
    }
  }
  if (steps > 0) {
    times_ = engine_->times();
    times_.wall_ms = watch.ms() / static_cast<double>(steps);
    if (plan_.integrator->adaptive) times_[Phase::force] = times_.wall_ms;
  }
  return steps;
}

void Simulation::merge_bodies(BodyPair pair) {
  bodies();
  std::string sentence = merge(state_.bodies, pair, state_.clock.time);
  const double before = engine_->totals({})->energy();
  state_.integrator_state.clear();
  start_engine();
  dissipated_ += before - engine_->totals({})->energy();
  notes_.push_back(std::move(sentence));
}

// Returns false if it was stopped, and throws if the forces cannot be made right.
bool Simulation::check_forces(const std::stop_token& stop) {
  const auto refuse = [&](const std::string& reason) {
    if (!started_) throw WrongForces(reason);
    throw RunError(fmt::format("after step {}, {}", state_.clock.step, reason));
  };
  for (ForceAudit audit;; start_engine()) {
    if (!engine_->update_forces(stop)) return false;
    // Once under way, each step's closing kick finds forces that are not finite.
    const std::vector<Vec3d> acceleration =
        started_ ? std::vector<Vec3d>{} : engine_->accelerations();
    const bool can_mend = plan_.precision == Precision::fp32 || plan_.kernel;
    if (const auto reason = why_not_finite(bodies(), acceleration, !can_mend)) refuse(*reason);
    if (plan_.kernel) check_kernel(*engine_, size(), plan_);
    const bool finite = std::ranges::all_of(acceleration, is_finite<double>);
    if (finite && audit.passes(*engine_, bodies().position, plan_, state_.settings)) break;

    const auto [choices, reason] = audit.remedy(plan_, state_.settings);
    if (!choices) refuse(reason);
    if (!reason.empty())
      notes_.push_back(fmt::format("From step {}, {}.", state_.clock.step, reason));
    state_.chosen = state_.chosen.with(choices.value_or(Settings{}));
  }
  check_due_ = false;
  return true;
}

const Bodies& Simulation::bodies() {
  if (!state_is_current_) engine_->download(state_.bodies.position, state_.bodies.velocity);
  state_is_current_ = true;
  return state_.bodies;
}

Bodies Simulation::gather(std::span<const std::uint32_t> indices) {
  const Bodies& all = state_.bodies;
  Bodies some{.groups = all.groups};
  some.resize(indices.size());
  engine_->gather(indices, some.position, some.velocity);
  for (std::size_t k = 0; k < indices.size(); ++k) {
    some.mass[k] = all.mass[indices[k]];
    some.id[k] = all.id[indices[k]];
    some.group[k] = all.group[indices[k]];
    if (!all.name.empty()) some.name.push_back(all.name[indices[k]]);
  }
  return some;
}

Bodies Simulation::sample(std::size_t most) {
  Bodies some = gather(spread_sample(size(), most));
  for (double& mass : some.mass)
    mass *= static_cast<double>(size()) / static_cast<double>(some.size());
  return some;
}

const Checkpoint& Simulation::checkpoint() {
  bodies();
  state_.integrator_state = integrator_->state();
  return state_;
}

Forces Simulation::forces() { return engine_->forces(); }

Totals Simulation::totals() { return totals({}).value_or(Totals{}); }

std::optional<Totals> Simulation::totals(const std::stop_token& stop) {
  std::optional<Totals> totals = engine_->totals(stop);
  if (totals) totals->dissipated = dissipated_;
  return totals;
}

ForceError Simulation::force_error(std::size_t samples) {
  return measure_force_error(engine_->sample_forces(spread_sample(size(), samples)));
}

std::vector<std::string> Simulation::take_notes() { return std::exchange(notes_, {}); }

}  // namespace nbody
