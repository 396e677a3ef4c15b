#pragma once

// The opening test: what a target cell does with a source cell.

#include "sim/physics/cells.hpp"

namespace nbody {

enum class Verdict : std::uint8_t {
  expand,    // Add the source's multipole to the target's local series.
  evaluate,  // Add the source's multipole at each of the target's bodies.
  keep,      // Leave the source to the target's children; between leaves, sum the pairs.
  open,      // Judge the source's children instead.
  skip,      // The source has no mass.
};

// Rough sums of the sizes of the forces in a cell. An expansion's error is judged against them, so
// that light or distant cells are accepted at wide angles and dominant ones only at narrow ones.
template <class Real>
struct Pull {
  Real far = 0;  // From the sources that the cell and its ancestors have expanded.
  // From all other cells. The cell's own mass is left out, since a dominant body does not feel
  // itself.
  Real total = 0;
};

template <class Real>
class Opening {
 public:
  // The share of the pull that one expansion may be wrong by, so that the 99th percentile of the
  // force error comes to about half of `aim`. The law is a fit to Plummer spheres and galaxies.
  static Real tolerance(double aim) { return static_cast<Real>(0.8 * std::pow(aim, 4.0 / 3)); }

  NBODY_MATH Opening(const TargetCell<Real>& target, bool is_leaf, Real softening2, Real tolerance,
                     const Pull<Real>& parent)
      : target_(target),
        is_leaf_(is_leaf),
        softening2_(softening2),
        allowed_(tolerance * parent.total) {}

  [[nodiscard]] NBODY_MATH Real pull_of(const SourceCell<Real>& source) const {
    const Vec3<Real> d = source.centre - target_.centre;
    const Real reach2 = dot(d, d) + target_.radius * target_.radius + source.spread * source.spread;
    const Real inverse = reach2 > 0 ? rough_inverse(reach2 + softening2_) : 0;
    return (source.mass * inverse) * (reach2 * inverse);
  }

  [[nodiscard]] NBODY_MATH Verdict judge(const SourceCell<Real>& source, bool is_leaf) const {
    if (source.mass == 0) return Verdict::skip;
    const Vec3<Real> d = source.centre - target_.centre;
    if (accepts(source, dot(d, d), target_.radius)) return Verdict::expand;
    if (is_leaf) return Verdict::keep;
    if (!is_leaf_)
      return source.radius > kOpenRatio * target_.radius ? Verdict::open : Verdict::keep;

    // Splitting a small source does not shrink the error that the leaf's own size makes, and a
    // wide, sparse leaf beside a dense region would open all of that region.
    if (source.radius < target_.radius) {
      const Vec3<Real> gap = high_corner(high_corner(d, -d) - target_.half, {});
      if (accepts(source, dot(gap, gap), 0)) return Verdict::evaluate;
    }
    return Verdict::open;
  }

 private:
  static constexpr Real kWidestAngle = 0.95;  // The series diverge at 1.
  static constexpr Real kOpenRatio = 1.3;     // How much larger than the target a source is opened.

  NBODY_MATH static Real rough_inverse(Real x) {
#ifdef __CUDA_ARCH__
    if constexpr (sizeof(Real) == 4) return __fdividef(1, x);
#endif
    return 1 / x;
  }

  // Written so that NaN is accepted: a state that has gone wrong must not open every cell.
  [[nodiscard]] NBODY_MATH bool accepts(const SourceCell<Real>& source, Real distance2,
                                        Real target_radius) const {
    const Real inverse = rough_inverse(distance2 + softening2_);
    const Real widest = source.radius + target_radius;
    const Real typical = source.spread + target_radius;
    const Real angle2 = typical * typical * inverse;
    const Real error = (source.mass * inverse) * (angle2 * angle2 * angle2);
    return !(widest * widest * inverse > kWidestAngle * kWidestAngle) && !(error > allowed_);
  }

  TargetCell<Real> target_;
  bool is_leaf_;
  Real softening2_;
  Real allowed_;
};

}  // namespace nbody
