// The first rung of the ladder: two nested loops on one core.

#include "sim/cpu/packing.hpp"

namespace nbody::cpu {
namespace {

template <class Real, bool kPotential>
Field<Real> sum_on(std::size_t i, const std::vector<PointMass<Real>>& bodies, Real softening2) {
  Field<Real> field;
  for (std::size_t j = 0; j < bodies.size(); ++j) {
    if (j == i) continue;
    const auto pair = pair_at<ExactRoot>(bodies[j].position - bodies[i].position, softening2);
    field.template pull<kPotential>(pair, bodies[j].mass);
  }
  return field;
}

template <class Real>
class Serial final : public Solver {
 public:
  explicit Serial(const SolverSetup& setup) : setup_(setup), bodies_(setup.count) {}

  bool compute(const ForceJob& job) override {
    job.begin(Phase::force);
    const Scaling scaling = fit_scaling<Real>(setup_, job);
    for (std::size_t i = 0; i < bodies_.size(); ++i) {
      bodies_[i] = scaling.pack<Real>(job.mass[i], job.position[i]);
    }
    const auto sum = job.potential != nullptr ? sum_on<Real, true> : sum_on<Real, false>;
    for (std::size_t i = 0; i < bodies_.size(); ++i) {
      if (interruptible() && job.stop.stop_requested()) return false;
      store(job, scaling, i, sum(i, bodies_, scaling.softening2<Real>()));
    }
    return true;
  }

  [[nodiscard]] bool interruptible() const override { return bodies_.size() > 2048; }

  [[nodiscard]] SolverLoad load() const override {
    const double n = bodies_.size();
    return {PairCost{}.flops(bodies_.size()), n * n * sizeof(PointMass<Real>)};
  }

 private:
  SolverSetup setup_;
  std::vector<PointMass<Real>> bodies_;
};

}  // namespace

std::unique_ptr<Solver> make_serial(const SolverSetup& setup) {
  return make_in_precision<Serial>(setup);
}

}  // namespace nbody::cpu
