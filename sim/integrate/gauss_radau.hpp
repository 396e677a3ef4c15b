#pragma once

#include <functional>
#include <span>
#include <vector>

#include "sim/integrate/radau_weights.hpp"
#include "sim/vec3.hpp"

namespace nbody {

// A sum with twice the digits of a double. Small steps add up without loss, and two bodies that
// are close to each other and far from the origin keep their separation.
struct LongVec3 {
  Vec3d high{};
  Vec3d low{};

  NBODY_MATH void add(const Vec3d& change) {
    const Vec3d term = change + low;
    const Vec3d sum = high + term;
    const Vec3d taken = sum - high;
    low = (high - (sum - taken)) + (term - taken);
    high = sum;
  }

  NBODY_MATH Vec3d operator-(const LongVec3& b) const { return (high - b.high) + (low - b.low); }
};

// A vector at each node of a step, laid out so that a SIMD lane holds a node.
struct alignas(64) AtNodes {
  radau::PerNode x{}, y{}, z{};

  NBODY_MATH Vec3d operator[](int k) const { return {x[k], y[k], z[k]}; }
  NBODY_MATH void set(int k, const Vec3d& v) {
    x[k] = v.x;
    y[k] = v.y;
    z[k] = v.z;
  }
};

// The bodies at the end of a step, and the accelerations along it, which predict the next step's.
struct Motion {
  std::vector<LongVec3> position;
  std::vector<LongVec3> velocity;
  std::vector<AtNodes> acceleration;
  double last_step = 0;  // 0 before the first step, when all nodes hold the same acceleration.
};

// The law of gravity among a set of bodies.
struct Gravity {
  std::vector<double> gm;  // G times each mass.
  double softening = 0;
};

// Turns positions into accelerations.
using ForceSum = std::function<void(std::span<const Vec3d>, std::span<Vec3d>)>;

// Steps of 15th order (Everhart 1985; Rein and Spiegel 2015). The acceleration along a step is the
// polynomial through its values at eight nodes. These give the positions at the nodes, which give
// better accelerations, until nothing changes. The papers update the polynomial's coefficients node
// by node; here the values themselves are updated, all nodes at once. Both settle on the same step.
class GaussRadau {
 public:
  // With no `solver` the pairs are summed here, for all nodes at once: the fastest way for few.
  explicit GaussRadau(Gravity gravity, ForceSum solver = {});

  [[nodiscard]] const Gravity& gravity() const { return gravity_; }

  Motion start(std::span<const Vec3d> position, std::span<const Vec3d> velocity);

  // `pull` is the size of the accelerations on each body, against which changes count as small.
  void step(Motion& motion, double dt, std::span<const double> pull);

 private:
  void sum_forces(const Motion& motion);

  Gravity gravity_;
  ForceSum solver_;
  std::vector<AtNodes> shift_;  // From the start of the step.
  std::vector<AtNodes> trial_;  // The accelerations there.
};

}  // namespace nbody
