#include "app/window/session/run.hpp"

#include <cmath>

namespace nbody::gui {

namespace {

// Puts off a large system's first force sum, so that its picture comes at once.
std::stop_token already_stopped() {
  std::stop_source source;
  source.request_stop();
  return source.get_token();
}

}  // namespace

Run::Run(Checkpoint start) : simulation_(std::in_place, std::move(start), already_stopped()) {
  recast();
}

Run::Run(std::shared_ptr<const Scene> still) : still_(std::move(still)) { recast(); }

bool Run::adaptive() const { return simulation_ && simulation_->plan().integrator->adaptive; }

const Clock& Run::clock() const { return simulation_ ? simulation_->clock() : still_->start.clock; }

const Checkpoint& Run::checkpoint() {
  return simulation_ ? simulation_->checkpoint() : still_->start;
}

void Run::recast() {
  cast_ = std::make_shared<Cast>(bodies());
  masses_ = bodies().mass;
  watch(watched_);
}

void Run::watch(const std::vector<std::uint64_t>& ids) {
  watched_ = ids;
  tracked_.clear();
  for (const Individual& body : cast_->individuals) tracked_.push_back(body.index);
  for (const std::uint64_t id : watched_) {
    const auto index = cast_->index_of(id);
    if (index && std::ranges::count(tracked_, *index) == 0) tracked_.push_back(*index);
  }
}

bool Run::stride(double time, std::uint64_t most, const std::stop_token& stop) {
  const Clock before = clock();
  if (!simulation_ || time <= before.time) return false;
  Limit limit{.steps = most};
  if (!adaptive()) {
    const double fitting = std::floor((time - before.time) / simulation_->plan().dt + 1e-6);
    limit.steps = static_cast<std::uint64_t>(std::min(fitting, static_cast<double>(most)));
  } else if (std::isfinite(time)) {
    limit.until = time;
  }
  if (limit.steps == 0) return false;

  simulation_->advance(limit, stop);
  if (simulation_->size() != cast_->size()) recast();
  if (clock() == before) return false;
  if (!tracked_.empty()) {
    constexpr std::size_t kMostStates = 20000;  // Between two pictures.
    path_.push_back(knot());
    if (path_.size() * tracked_.size() > kMostStates) path_.pop_front();
  }
  return true;
}

Track Run::take_track() {
  Track track{knot(), {std::move_iterator(path_.begin()), std::move_iterator(path_.end())}};
  path_.clear();
  return track;
}

std::vector<BodyState> Run::states_of(const std::vector<std::uint32_t>& indices) {
  std::vector<Vec3d> position(indices.size());
  std::vector<Vec3d> velocity(indices.size());
  if (simulation_ && !indices.empty()) simulation_->engine().gather(indices, position, velocity);
  std::vector<BodyState> states(indices.size());
  for (std::size_t k = 0; k < indices.size(); ++k) {
    const std::uint32_t i = indices[k];
    states[k] = {cast_->ids[i], masses_[i], still_ ? still_->start.bodies.position[i] : position[k],
                 still_ ? still_->start.bodies.velocity[i] : velocity[k]};
  }
  return states;
}

std::vector<Vec3d> Run::tracked_accelerations() {
  std::vector<Vec3d> accelerations;
  if (!simulation_ || tracked_.empty()) return accelerations;
  for (const ForceSample& force : simulation_->engine().sample_forces(tracked_)) {
    accelerations.push_back(force.exact.acceleration);
  }
  return accelerations;
}

void Run::write_frame(const FrameTarget& target, double lead) {
  if (simulation_ && lead == 0) {
    simulation_->write_frame(target);
    return;
  }
  const Bodies& all = bodies();
  for (std::size_t i = 0; i < all.size(); ++i) {
    target.points[i] = target.point(all.position[i] + all.velocity[i] * lead, all.velocity[i]);
  }
}

}  // namespace nbody::gui
