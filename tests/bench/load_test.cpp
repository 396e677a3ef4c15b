#include <gtest/gtest.h>

#include "sim/physics/pair_law.hpp"
#include "sim/solver_load.hpp"

namespace nbody {
namespace {

int& operations() {
  static int count = 0;
  return count;
}

// A number that only counts what is done to it.
struct Counted {
  Counted(float /*constant*/ = 0) {}

  static Counted result() {
    ++operations();
    return {};
  }
  friend Counted operator+(Counted, Counted) { return result(); }
  friend Counted operator-(Counted, Counted) { return result(); }
  friend Counted operator*(Counted, Counted) { return result(); }
};

template <int kCount>
struct CountedRoot {
  static constexpr int kTerms = kCount;
  static Counted estimate(Counted /*x*/) { return Counted::result(); }
};

template <int kTerms>
void expect_the_pair_laws_count() {
  operations() = 0;
  const auto pair = pair_at<CountedRoot<kTerms>>(Vec3<Counted>{} - Vec3<Counted>{}, Counted{});
  if (kTerms == 0) operations() -= 2;  // The estimate's error, which is then unused.
  Field<Counted> field;
  field.pull<false>(pair, {});
  EXPECT_EQ(PairCost{kTerms}.flops_per_pair(), operations());
  field.pull_back<false>(pair, {});
  EXPECT_EQ((PairCost{kTerms, true}.flops(3)), 3 * operations());
}

TEST(PairCost, CountsWhatThePairLawExecutes) {
  expect_the_pair_laws_count<0>();
  expect_the_pair_laws_count<1>();
  expect_the_pair_laws_count<2>();
  expect_the_pair_laws_count<3>();
}

}  // namespace
}  // namespace nbody
