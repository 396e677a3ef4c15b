// SIMD vectors with ordinary operators, so that the maths in sim/physics runs on them unchanged.
// Highway compiles this once for each instruction set, hence the toggling guard.

#if defined(NBODY_CPU_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NBODY_CPU_LANES_INL
#undef NBODY_CPU_LANES_INL
#else
#define NBODY_CPU_LANES_INL
#endif

#include "sim/cpu/simd_targets.hpp"

#include <hwy/highway.h>

#include <array>

#include "sim/physics/pair_law.hpp"

HWY_BEFORE_NAMESPACE();
namespace nbody::cpu::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <class Real, int kCount>
struct VectorOf {
  using Type [[gnu::vector_size(kCount * sizeof(Real))]] = Real;
};

template <class Real>
struct Simd {
  using Tag = hn::ScalableTag<Real>;
  static constexpr int kLanes = hn::MaxLanes(Tag{});
  using Lanes = VectorOf<Real, kLanes>::Type;

  static Lanes from(hn::Vec<Tag> v) { return __builtin_bit_cast(Lanes, v); }
  static hn::Vec<Tag> to(Lanes v) { return __builtin_bit_cast(hn::Vec<Tag>, v); }

  static Lanes all(Real value) { return from(hn::Set(Tag{}, value)); }
  static Vec3<Lanes> all(const Vec3<Real>& v) { return {all(v.x), all(v.y), all(v.z)}; }
  static Lanes count_from(Real first) { return from(hn::Iota(Tag{}, 0)) + first; }
  static Lanes load(const Real* values) { return from(hn::LoadU(Tag{}, values)); }
  static void store(Lanes v, Real* values) { hn::StoreU(to(v), Tag{}, values); }
  static Real sum(Lanes v) { return hn::ReduceSum(Tag{}, to(v)); }

  // Splits kLanes records of four numbers into a vector of each.
  static std::array<Lanes, 4> load_interleaved(const Real* records) {
    hn::Vec<Tag> a, b, c, d;  // NOLINT(readability-isolate-declaration)
    hn::LoadInterleaved4(Tag{}, records, a, b, c, d);
    return {from(a), from(b), from(c), from(d)};
  }

  // The same for records that lie apart: four numbers from `offset` on in each lane's row.
  HWY_INLINE static std::array<Lanes, 4> load_columns(const std::array<const Real*, kLanes>& rows,
                                                      int offset) {
    std::array<Lanes, 4> columns;
    if constexpr (kLanes < 4) {
      for (int k = 0; k < 4 * kLanes; ++k) columns[k % 4][k / 4] = rows[k / 4][offset + k % 4];
    } else {
      constexpr int kPerVector = kLanes / 4;
      const auto join = [&](int v)
                            HWY_ATTR { return joined(Tag{}, &rows[v * kPerVector], offset); };
      const Tag d;
      const auto even01 = hn::ConcatEven(d, join(1), join(0));
      const auto odd01 = hn::ConcatOdd(d, join(1), join(0));
      const auto even23 = hn::ConcatEven(d, join(3), join(2));
      const auto odd23 = hn::ConcatOdd(d, join(3), join(2));
      columns = {from(hn::ConcatEven(d, even23, even01)), from(hn::ConcatEven(d, odd23, odd01)),
                 from(hn::ConcatOdd(d, even23, even01)), from(hn::ConcatOdd(d, odd23, odd01))};
    }
    return columns;
  }

  // Four numbers from each of as many rows as fill the vector.
  template <class D>
  HWY_INLINE static hn::Vec<D> joined(D d, const Real* const* rows, int offset) {
    if constexpr (hn::MaxLanes(d) == 4) {
      return hn::LoadU(d, *rows + offset);
    } else {
      const hn::Half<D> half;
      return hn::Combine(d, joined(half, rows + hn::MaxLanes(half) / 4, offset),
                         joined(half, rows, offset));
    }
  }

  template <bool kPotential>
  static Field<Real> sum(const Field<Lanes>& field) {
    const Vec3<Lanes>& a = field.acceleration;
    return {{sum(a.x), sum(a.y), sum(a.z)}, kPotential ? sum(field.depth) : 0};
  }

  // This makes Simd a Root for the pair law. The estimate has 14 bits with AVX-512, 12 on other
  // x86 and 8 on Arm. Only AVX-512 has a useful one for doubles.
  static constexpr bool kSingle = sizeof(Real) == 4;
  static constexpr bool kEstimates = kSingle || (HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3);
  static constexpr int kTerms = !kEstimates ? 0 : kSingle && HWY_ARCH_X86 ? 1 : 3;

  static Lanes estimate(const Lanes& x) {
    if constexpr (kEstimates) {
      return from(hn::ApproximateReciprocalSqrt(to(x)));
    } else {
      return 1 / from(hn::Sqrt(to(x)));
    }
  }
};

}  // namespace nbody::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
