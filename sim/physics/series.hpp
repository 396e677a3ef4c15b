#pragma once

// Polynomials in x, y and z, with loops over their terms that unroll at compile time, so that
// every coefficient can live in a register.

#include <utility>

#include "sim/vec3.hpp"

#define NBODY_INLINED __attribute__((always_inline))  // For the bodies of those loops.

namespace nbody {

NBODY_MATH constexpr int terms_up_to(int order) {
  return (order + 1) * (order + 2) * (order + 3) / 6;
}

// For bringing lengths or masses to a unit, when the unit may be zero.
template <class Real>
NBODY_MATH Real inverse_or_zero(Real unit) {
  return unit > 0 ? 1 / unit : 0;
}

// The exponents of one term. Terms are numbered by order, so a lower order is a prefix.
struct Term {
  Vec3<int> power;

  [[nodiscard]] NBODY_MATH constexpr int order() const { return power.x + power.y + power.z; }

  [[nodiscard]] NBODY_MATH constexpr int index() const {
    const int rest = power.y + power.z;
    return terms_up_to(order() - 1) + rest * (rest + 1) / 2 + power.z;
  }

  [[nodiscard]] NBODY_MATH constexpr Term raised(int axis, int by) const {
    Term term = *this;
    term.power[axis] += by;
    return term;
  }

  NBODY_MATH static constexpr Term at(int index) {
    int order = 0;
    while (terms_up_to(order) <= index) ++order;
    int z = index - terms_up_to(order - 1);
    int rest = 0;
    while (z > rest) z -= ++rest;
    return {{order - rest, rest - z, z}};
  }
};

template <int kValue>
struct Constant {
  static constexpr int value = kValue;  // NOLINT(readability-identifier-naming): as in std.
};

template <int kFirst, int... kSteps, class Body>
NBODY_MATH void unrolled(std::integer_sequence<int, kSteps...> /*steps*/, const Body& body) {
  (body(Constant<kFirst + kSteps>{}), ...);
}

// Calls body(Constant<i>) for i from kBegin up to, but not including, kEnd.
template <int kBegin, int kEnd, class Body>
NBODY_MATH void unrolled(const Body& body) {
  if constexpr (kBegin < kEnd) {
    unrolled<kBegin>(std::make_integer_sequence<int, kEnd - kBegin>{}, body);
  }
}

// first * x^n for n from 0 to kOrder.
template <class T, int kOrder>
struct Powers {
  T of[kOrder + 1];

  NBODY_MATH explicit Powers(const T& x, const T& first = T{} + 1.0F) {
    of[0] = first;
    unrolled<1, kOrder + 1>([&]<int kN>(Constant<kN>) NBODY_INLINED { of[kN] = of[kN - 1] * x; });
  }
};

// first * x^n / n!. T is `Real` or a vector of them.
template <class Real, int kOrder, class T>
NBODY_MATH Powers<T, kOrder> taylor_powers(const T& x, const T& first = T{} + 1.0F) {
  Powers<T, kOrder> powers(x, first);
  Real factorial = 1;
  unrolled<2, kOrder + 1>([&]<int kN>(Constant<kN>) NBODY_INLINED {
    factorial *= kN;
    powers.of[kN] *= 1 / factorial;
  });
  return powers;
}

// T is a number, or a SIMD vector with one polynomial in each lane.
template <class T, int kOrder>
struct Series {
  static constexpr int kTerms = terms_up_to(kOrder);
  T c[kTerms];
};

}  // namespace nbody
