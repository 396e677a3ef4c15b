#pragma once

#include <array>

// The numbers of Gauss-Radau collocation, derived from its nodes while compiling.
namespace nbody::radau {

// An error in a weight biases every step alike. Even at 1e-19 it shows as a drift in the energy.
#ifdef __SIZEOF_FLOAT128__
__extension__ using Quad = __float128;
#else
using Quad = long double;
#endif

inline constexpr int kNodeCount = 8;
using PerNode = std::array<double, kNodeCount>;

// Fractions of a step: the roots of P7 + P8, the Legendre polynomials, moved to [0, 1].
inline constexpr PerNode kNodes{0,
                                0.05626256053692214647,
                                0.18024069173689236499,
                                0.35262471711316963737,
                                0.54715362633055538300,
                                0.73421017721541053152,
                                0.88532094683909576809,
                                0.97752061356128750189};

template <class F>
constexpr auto tabulate(F value_at) {
  std::array<decltype(value_at(0)), kNodeCount> table{};
  for (int k = 0; k < kNodeCount; ++k) table[k] = value_at(k);
  return table;
}

// The coefficients of the polynomial that is 1 at this node and 0 at the others.
constexpr std::array<Quad, kNodeCount> basis(int node) {
  std::array<Quad, kNodeCount> c{1};
  for (int k = 0; k < kNodeCount; ++k) {
    if (k == node) continue;
    for (int power = kNodeCount - 1; power >= 0; --power) {
      const Quad lower = power > 0 ? c[power - 1] : 0;
      c[power] = (lower - c[power] * kNodes[k]) / (Quad{kNodes[node]} - kNodes[k]);
    }
  }
  return c;
}

// What a unit of acceleration at one node has added by the time `end`: to the velocity if it is
// integrated once, and to the position if twice.
constexpr Quad weight(int node, Quad end, int integrations) {
  Quad sum = 0;
  Quad end_to_power = 1;
  for (int power = 0; Quad term : basis(node)) {
    for (int n = 1; n <= integrations; ++n) term *= end / (power + n);
    sum += term * end_to_power;
    end_to_power *= end;
    ++power;
  }
  return sum;
}

// A weight and what rounding has dropped from it.
struct Split {
  double high = 0;
  double low = 0;

  static constexpr Split of(Quad value) {
    const auto rounded = static_cast<double>(value);
    return {rounded, static_cast<double>(value - rounded)};
  }
};

// [j][k]: from the acceleration at node j to the position at node k.
inline constexpr auto kToNodes = tabulate([](int j) {
  return tabulate([j](int k) { return static_cast<double>(weight(j, kNodes[k], 2)); });
});
inline constexpr auto kToVelocity = tabulate([](int j) { return Split::of(weight(j, 1, 1)); });
inline constexpr auto kToPosition = tabulate([](int j) { return Split::of(weight(j, 1, 2)); });
inline constexpr PerNode kLeadingCoefficient =
    tabulate([](int j) { return static_cast<double>(basis(j).back()); });

// The same polynomial as a product, which loses no digits.
[[gnu::always_inline]] constexpr double basis_at(int node, double t) {
  double product = kLeadingCoefficient[node];
  for (int k = 0; k < kNodeCount; ++k) product *= k == node ? 1 : t - kNodes[k];
  return product;
}

}  // namespace nbody::radau
