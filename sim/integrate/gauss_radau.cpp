#include "sim/integrate/gauss_radau.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

// Compiles a function for each width of SIMD, to be chosen when the program starts.
#ifdef __x86_64__
#define NBODY_ANY_SIMD [[gnu::target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")]]
#else
#define NBODY_ANY_SIMD
#endif

namespace nbody {
namespace {

using radau::kNodeCount;
using radau::kNodes;
using NodeMatrix = std::array<radau::PerNode, kNodeCount>;

constexpr int kMostRounds = 24;

// What is left of the iteration's error is the same in every step, so it adds up, unlike rounding.
// It must therefore end well below the last bit.
constexpr double kSettled = 1e-20;

// Weighs how the acceleration differs from the first node's. The differences are small, and so is
// the rounding of their sum.
NBODY_MATH AtNodes weigh(const NodeMatrix& weights, const AtNodes& a) {
  AtNodes sum;
#pragma GCC unroll 8
  for (int j = 1; j < kNodeCount; ++j) {
    const Vec3d difference = a[j] - a[0];
#pragma omp simd
    for (int k = 0; k < kNodeCount; ++k) sum.set(k, sum[k] + difference * weights[j][k]);
  }
  return sum;
}

// Carries the last step's polynomial on to the nodes of a step that is `ratio` times as long.
NBODY_ANY_SIMD void predict(std::span<AtNodes> acceleration, double ratio) {
  NodeMatrix weights;
#pragma GCC unroll 8
  for (int j = 1; j < kNodeCount; ++j) {
#pragma omp simd
    for (int k = 0; k < kNodeCount; ++k) {
      weights[j][k] = radau::basis_at(j, 1 + ratio * kNodes[k]);
    }
  }
  for (AtNodes& a : acceleration) {
    const Vec3d first = a[0];
    const AtNodes change = weigh(weights, a);
#pragma omp simd
    for (int k = 0; k < kNodeCount; ++k) a.set(k, first + change[k]);
  }
}

NBODY_ANY_SIMD void shift_to_nodes(const Motion& motion, double dt, std::span<AtNodes> shift) {
  for (std::size_t i = 0; i < shift.size(); ++i) {
    const Vec3d v = motion.velocity[i].high;
    const Vec3d half_a = 0.5 * motion.acceleration[i][0];
    const AtNodes bend = weigh(radau::kToNodes, motion.acceleration[i]);
#pragma omp simd
    for (int k = 0; k < kNodeCount; ++k) {
      const double t = kNodes[k] * dt;
      shift[i].set(k, (v + half_a * t) * t + bend[k] * (dt * dt));
    }
  }
}

NBODY_ANY_SIMD void sum_pairs(const Gravity& gravity, std::span<const LongVec3> position,
                              std::span<const AtNodes> shift, std::span<AtNodes> acceleration) {
  const double softening2 = gravity.softening * gravity.softening;
  for (std::size_t i = 0; i < position.size(); ++i) {
    const double gm_i = gravity.gm[i];
    AtNodes sum;
    for (std::size_t j = 0; j < i; ++j) {
      const double gm_j = gravity.gm[j];
      if (gm_i + gm_j == 0) continue;
      const Vec3d apart = position[j] - position[i];
#pragma omp simd
      for (int k = 0; k < kNodeCount; ++k) {
        const Vec3d d = apart + (shift[j][k] - shift[i][k]);
        const double r2 = dot(d, d) + softening2;
        const Vec3d field = d * (1 / (r2 * std::sqrt(r2)));
        sum.set(k, sum[k] + gm_j * field);
        acceleration[j].set(k, acceleration[j][k] - gm_i * field);
      }
    }
    acceleration[i] = sum;
  }
}

NBODY_ANY_SIMD double largest_change(std::span<const AtNodes> before,
                                     std::span<const AtNodes> after, std::span<const double> pull) {
  radau::PerNode largest{};
  for (std::size_t i = 0; i < pull.size(); ++i) {
    const double scale = pull[i] > 0 ? 1 / pull[i] : 0;
#pragma omp simd
    for (int k = 0; k < kNodeCount; ++k) {
      const Vec3d change = (after[i][k] - before[i][k]) * scale;
      const double size2 = dot(change, change);
      largest[k] = size2 > largest[k] ? size2 : largest[k];
    }
  }
  return std::sqrt(std::ranges::max(largest));
}

// The low parts go in first, while the sum is still small enough to feel them.
NBODY_MATH Vec3d weigh(const std::array<radau::Split, kNodeCount>& weights, const AtNodes& a) {
  Vec3d sum{};
  for (int j = 1; j < kNodeCount; ++j) sum += (a[j] - a[0]) * weights[j].low;
  for (int j = 1; j < kNodeCount; ++j) sum += (a[j] - a[0]) * weights[j].high;
  return sum;
}

NBODY_ANY_SIMD void finish(Motion& motion, double dt) {
  for (std::size_t i = 0; i < motion.position.size(); ++i) {
    const AtNodes& a = motion.acceleration[i];
    LongVec3& v = motion.velocity[i];
    motion.position[i].add((v.low + (0.5 * a[0] + weigh(radau::kToPosition, a)) * dt) * dt);
    motion.position[i].add(v.high * dt);
    v.add(weigh(radau::kToVelocity, a) * dt);
    v.add(a[0] * dt);
  }
  motion.last_step = dt;
}

}  // namespace

GaussRadau::GaussRadau(Gravity gravity, ForceSum solver)
    : gravity_(std::move(gravity)),
      solver_(std::move(solver)),
      shift_(gravity_.gm.size()),
      trial_(gravity_.gm.size()) {}

Motion GaussRadau::start(std::span<const Vec3d> position, std::span<const Vec3d> velocity) {
  Motion motion;
  for (const Vec3d& x : position) motion.position.push_back({x});
  for (const Vec3d& v : velocity) motion.velocity.push_back({v});
  std::ranges::fill(shift_, AtNodes{});
  sum_forces(motion);
  motion.acceleration = trial_;
  return motion;
}

void GaussRadau::step(Motion& motion, double dt, std::span<const double> pull) {
  if (motion.last_step > 0) predict(motion.acceleration, dt / motion.last_step);
  double previous = 0;
  for (int round = 0; round < kMostRounds; ++round) {
    shift_to_nodes(motion, dt, shift_);
    sum_forces(motion);
    const double change = largest_change(motion.acceleration, trial_, pull);
    std::swap(motion.acceleration, trial_);
    // Each round shrinks the error by about the same factor, until rounding is all that is left.
    const bool settled = change * change <= kSettled * previous;
    const bool stalled = round > 1 && change >= previous;
    if (settled || stalled) break;
    previous = change;
  }
  finish(motion, dt);
}

void GaussRadau::sum_forces(const Motion& motion) {
  if (!solver_) {
    sum_pairs(gravity_, motion.position, shift_, trial_);
    return;
  }
  // A solver takes plain doubles, which have the most digits to spare near the heaviest body.
  const LongVec3& origin =
      motion.position[std::ranges::max_element(gravity_.gm) - gravity_.gm.begin()];
  std::vector<Vec3d> position(shift_.size());
  std::vector<Vec3d> acceleration(shift_.size());
  for (int k = 0; k < kNodeCount; ++k) {
    for (std::size_t i = 0; i < shift_.size(); ++i) {
      position[i] = (motion.position[i] - origin) + shift_[i][k];
    }
    solver_(position, acceleration);
    for (std::size_t i = 0; i < shift_.size(); ++i) trial_[i].set(k, acceleration[i]);
  }
}

}  // namespace nbody
