#pragma once

// The multipole method's operators: Cartesian Taylor series of the softened kernel
// (r^2 + softening^2)^(-1/2). Each cell's series is in units of the cell's own radius, so that the
// coefficients fit single precision however much the cells differ in size.

#include "sim/physics/pair_law.hpp"
#include "sim/physics/series.hpp"

namespace nbody {

// A multipole of order k and a local term of order n interact if k + n is at most this.
inline constexpr int kExpansionOrder = 6;

// The sums of m (-x / radius)^k / k! over a cell's bodies. The highest order would add only to the
// potential, and is left out.
template <class Real>
using Moments = Series<Real, kExpansionOrder - 1>;

// Moments about the centre of mass, where the three of first order vanish and are not stored.
template <class T>
struct alignas(alignof(T) < 16 ? 16 : alignof(T)) Multipole {
  static constexpr int kTerms = Moments<T>::kTerms - 3;
  T c[(kTerms + 3) / 4 * 4];  // Padded, so that it can be read four at a time.

  NBODY_MATH static constexpr Term term(int slot) { return Term::at(slot == 0 ? 0 : slot + 3); }
};

// The field of far bodies inside a cell. At x, in units of the cell's radius, the depth of the
// potential is c[0] + radius * (the sum over n > 0 of c[n] x^n / n!).
template <class T, int kOrder = kExpansionOrder>
using Local = Series<T, kOrder>;

// Body to multipole. `offset` is from the centre, in units of the radius.
template <class Real>
NBODY_MATH void add_body(Multipole<Real>& sum, Real mass, const Vec3<Real>& offset) {
  const auto x = taylor_powers<Real, kExpansionOrder - 1>(-offset.x, mass);
  const auto y = taylor_powers<Real, kExpansionOrder - 1>(-offset.y);
  const auto z = taylor_powers<Real, kExpansionOrder - 1>(-offset.z);
  unrolled<0, Multipole<Real>::kTerms>([&]<int kSlot>(Constant<kSlot>) NBODY_INLINED {
    constexpr Vec3<int> kPower = Multipole<Real>::term(kSlot).power;
    sum.c[kSlot] += x.of[kPower.x] * y.of[kPower.y] * z.of[kPower.z];
  });
}

// Multipole to multipole. The child's centre and radius are in units of the parent's radius.
template <class Real>
NBODY_MATH void add_child(Multipole<Real>& sum, const Multipole<Real>& child,
                          const Vec3<Real>& offset, Real radius) {
  constexpr int kTerms = Moments<Real>::kTerms;
  const Powers<Real, kExpansionOrder - 1> scale(radius);
  Moments<Real> m{};
  unrolled<0, Multipole<Real>::kTerms>([&]<int kSlot>(Constant<kSlot>) NBODY_INLINED {
    constexpr int kIndex = Multipole<Real>::term(kSlot).index();
    constexpr int kPower = Multipole<Real>::term(kSlot).order();
    m.c[kIndex] = child.c[kSlot] * scale.of[kPower];
  });
  // One axis at a time and the highest terms first, so that it can be done in place.
  unrolled<0, 3>([&]<int kAxis>(Constant<kAxis>) NBODY_INLINED {
    const auto shift = taylor_powers<Real, kExpansionOrder - 1>(-offset[kAxis]);
    unrolled<1, kTerms>([&]<int kBack>(Constant<kBack>) NBODY_INLINED {
      constexpr int kTo = kTerms - kBack;
      unrolled<1, Term::at(kTo).power[kAxis] + 1>([&]<int kJ>(Constant<kJ>) NBODY_INLINED {
        constexpr int kFrom = Term::at(kTo).raised(kAxis, -kJ).index();
        m.c[kTo] += m.c[kFrom] * shift.of[kJ];
      });
    });
  });
  unrolled<0, Multipole<Real>::kTerms>([&]<int kSlot>(Constant<kSlot>) NBODY_INLINED {
    constexpr int kIndex = Multipole<Real>::term(kSlot).index();
    sum.c[kSlot] += m.c[kIndex];
  });
}

// The kernel's derivatives at a softened distance of 1, by the recurrence of McMurchie and
// Davidson. Pass m starts from the m-th derivative with respect to r^2 / 2 and reaches order
// kExpansionOrder - m. The highest terms go first, so that it can be done in place.
template <class T>
NBODY_MATH Series<T, kExpansionOrder> kernel_derivatives(const Vec3<T>& direction) {
  Series<T, kExpansionOrder> d{};
  unrolled<0, kExpansionOrder + 1>([&]<int kOrder>(Constant<kOrder>) NBODY_INLINED {
    unrolled<1, terms_up_to(kOrder)>([&]<int kBack>(Constant<kBack>) NBODY_INLINED {
      constexpr int kTo = terms_up_to(kOrder) - kBack;
      constexpr Term kTerm = Term::at(kTo);
      // Along an axis with a power of 1, the recurrence has one term in place of two.
      constexpr Vec3<int> kPower = kTerm.power;
      constexpr int kAxis = kPower.x == 1   ? 0
                            : kPower.y == 1 ? 1
                            : kPower.z > 0  ? 2
                            : kPower.y > 0  ? 1
                                            : 0;
      constexpr int kOneLower = kTerm.raised(kAxis, -1).index();
      d.c[kTo] = direction[kAxis] * d.c[kOneLower];
      if constexpr (kPower[kAxis] > 1) {
        constexpr int kTwoLower = kTerm.raised(kAxis, -2).index();
        constexpr float kFactor = kPower[kAxis] - 1;
        d.c[kTo] += kFactor * d.c[kTwoLower];
      }
    });
    float start = 1;  // 1, -1, 3, -15, ...
    for (int m = 0; m < kExpansionOrder - kOrder; ++m) start *= static_cast<float>(-1 - 2 * m);
    d.c[0] = T{} + start;
  });
  return d;
}

// Multipole to local. `pair` goes from the local series' centre to the multipole's. A series of
// order 1 is the field at a point, so this is multipole to body too.
template <int kOrder, class T, class U>
NBODY_MATH void add_far_cell(Local<T, kOrder>& local, const T& local_radius, const Pair<T>& pair,
                             const Multipole<U>& multipole, const U& multipole_radius) {
  const T inverse = pair.weight * pair.distance2;
  const auto derivative = kernel_derivatives(pair.offset * -inverse);
  const Powers<T, kExpansionOrder - 1> source_scale(multipole_radius * inverse);
  const Powers<T, kOrder - 1> target_scale(local_radius * inverse, inverse * inverse);
  T moments[Multipole<U>::kTerms];
  unrolled<0, Multipole<U>::kTerms>([&]<int kSlot>(Constant<kSlot>) NBODY_INLINED {
    constexpr int kPower = Multipole<U>::term(kSlot).order();
    moments[kSlot] = multipole.c[kSlot] * source_scale.of[kPower];
  });

  unrolled<0, terms_up_to(kOrder)>([&]<int kN>(Constant<kN>) NBODY_INLINED {
    constexpr int kLocalOrder = Term::at(kN).order();
    constexpr int kSlots = terms_up_to(kExpansionOrder - (kN == 0 ? 1 : kLocalOrder)) - 3;
    const T& scale = kN == 0 ? inverse : target_scale.of[kN == 0 ? 0 : kLocalOrder - 1];
    if constexpr (kSlots <= 1) {
      local.c[kN] += (scale * moments[0]) * derivative.c[kN];
    } else {
      T sum = moments[0] * derivative.c[kN];
      unrolled<1, kSlots>([&]<int kSlot>(Constant<kSlot>) NBODY_INLINED {
        constexpr int kBoth = Term{Term::at(kN).power + Multipole<U>::term(kSlot).power}.index();
        sum += moments[kSlot] * derivative.c[kBoth];
      });
      local.c[kN] += scale * sum;
    }
  });
}

// The same field about another centre, at `offset` in units of `radius`. The compiler drops the
// work on any terms that the caller does not read.
template <class T, class Real>
NBODY_MATH Local<T> shifted(const Local<Real>& local, Real radius, const Vec3<T>& offset) {
  Local<T> moved;
  moved.c[0] = T{};
  unrolled<1, Local<T>::kTerms>([&]<int kN>(Constant<kN>)
                                    NBODY_INLINED { moved.c[kN] = local.c[kN] - T{}; });
  unrolled<0, 3>([&]<int kAxis>(Constant<kAxis>) NBODY_INLINED {
    const auto shift = taylor_powers<Real, kExpansionOrder>(offset[kAxis]);
    unrolled<0, Local<T>::kTerms>([&]<int kN>(Constant<kN>) NBODY_INLINED {
      constexpr int kRoom = kExpansionOrder - Term::at(kN).order();
      unrolled<1, kRoom + 1>([&]<int kJ>(Constant<kJ>) NBODY_INLINED {
        constexpr int kFrom = Term::at(kN).raised(kAxis, kJ).index();
        moved.c[kN] += moved.c[kFrom] * shift.of[kJ];
      });
    });
  });
  moved.c[0] = local.c[0] + radius * moved.c[0];
  return moved;
}

// Local to local. `offset` goes from the parent's centre to the child's.
template <class Real>
NBODY_MATH Local<Real> inherited(const Local<Real>& parent, Real parent_radius,
                                 const Vec3<Real>& offset, Real child_radius) {
  const Real inverse = inverse_or_zero(parent_radius);
  Local<Real> child = shifted(parent, parent_radius, offset * inverse);
  const Powers<Real, kExpansionOrder - 1> scale(child_radius * inverse);
  unrolled<1, Local<Real>::kTerms>([&]<int kN>(Constant<kN>) NBODY_INLINED {
    constexpr int kPower = Term::at(kN).order() - 1;
    child.c[kN] *= scale.of[kPower];
  });
  return child;
}

// Local to body. `offset` goes from the cell's centre to the body.
template <class T, class Real>
NBODY_MATH Local<T, 1> at_point(const Local<Real>& local, Real radius, const Vec3<T>& offset) {
  const Local<T> here = shifted(local, radius, offset * (inverse_or_zero(radius) - T{}));
  return {{here.c[0], here.c[1], here.c[2], here.c[3]}};
}

template <class T>
NBODY_MATH Field<T> field_of(const Local<T, 1>& point) {
  return {{point.c[1], point.c[2], point.c[3]}, point.c[0]};
}

}  // namespace nbody
