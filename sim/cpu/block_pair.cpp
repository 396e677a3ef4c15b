// The inner loop of the simd solver: a few targets in registers meet a vector of sources at a time.

#include "sim/cpu/block_pair.hpp"

#include <algorithm>

#include "sim/cpu/simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/cpu/block_pair.cpp"
#include <hwy/foreach_target.h>

#include "sim/cpu/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nbody::cpu::HWY_NAMESPACE {
namespace {

template <class Real, bool kEqualMasses, bool kPotential>
class BlockKernel {
  using S = Simd<Real>;
  using Lanes = S::Lanes;
  static constexpr int kRows = HWY_REGISTERS >= 32 ? 4 : 2;  // Targets held at once.
  using Rows = std::array<Field<Lanes>, kRows>;

 public:
  static void run(const BlockPair<Real>& blocks) {
    const int count = blocks.sources->count;
    const int whole = count / S::kLanes * S::kLanes;
    const bool same = blocks.targets == blocks.sources;
    for (int j = 0; j < count; j += S::kLanes) store(*blocks.on_sources, j, {});

    for (int i = 0; i < blocks.targets->count; i += kRows) {
      Rows rows;
      int j = same ? i / S::kLanes * S::kLanes : 0;
      for (; same && j < i + kRows; j += S::kLanes) meet<true>(blocks, i, j, i, rows);
      for (; j < whole; j += S::kLanes) meet<false>(blocks, i, j, 0, rows);
      if (j < count) meet<true>(blocks, i, j, -kRows, rows);

#pragma GCC unroll 4
      for (int r = 0; r < kRows; ++r) {
        const Field<Real> sum = S::template sum<kPotential>(rows[r]);
        blocks.on_targets->x[i + r] = sum.acceleration.x;
        blocks.on_targets->y[i + r] = sum.acceleration.y;
        blocks.on_targets->z[i + r] = sum.acceleration.z;
        blocks.on_targets->depth[i + r] = sum.depth;
      }
    }
  }

 private:
  HWY_INLINE static void store(BlockSums<Real>& sums, int j, const Field<Lanes>& field) {
    S::store(field.acceleration.x, &sums.x[j]);
    S::store(field.acceleration.y, &sums.y[j]);
    S::store(field.acceleration.z, &sums.z[j]);
    if constexpr (kPotential) S::store(field.depth, &sums.depth[j]);
  }

  // Targets i, i + 1, ... meet the vector of sources at j. At an edge, the first target meets only
  // the sources that exist and come after `after`, the next those after `after` + 1, and so on.
  template <bool kEdge>
  HWY_INLINE static void meet(const BlockPair<Real> blocks, int i, int j, int after, Rows& rows) {
    const Block<Real>& t = *blocks.targets;
    const Block<Real>& s = *blocks.sources;
    BlockSums<Real>& sums = *blocks.on_sources;
    const Vec3<Lanes> source{S::load(&s.x[j]), S::load(&s.y[j]), S::load(&s.z[j])};
    const Lanes source_mass = kEqualMasses ? S::all(1) : S::load(&s.mass[j]);
    Field<Lanes> reaction{{S::load(&sums.x[j]), S::load(&sums.y[j]), S::load(&sums.z[j])},
                          kPotential ? S::load(&sums.depth[j]) : Lanes{}};
#pragma GCC unroll 4
    for (int r = 0; r < kRows; ++r) {
      const Vec3<Lanes> target = S::all({t.x[i + r], t.y[i + r], t.z[i + r]});
      Pair<Lanes> pair = pair_at<S>(source - target, S::all(blocks.softening2));
      if constexpr (kEdge) {
        const Lanes index = S::count_from(static_cast<Real>(j));
        pair.weight = index > static_cast<Real>(after + r) ? pair.weight : 0;
        pair.weight = index < static_cast<Real>(s.count) ? pair.weight : 0;
      }
      rows[r].template pull<kPotential>(pair, source_mass);
      reaction.template pull_back<kPotential>(pair, S::all(kEqualMasses ? 1 : t.mass[i + r]));
    }
    store(sums, j, reaction);
  }
};

template <class Real>
void sum_blocks(const BlockPair<Real>& blocks) {
  if (blocks.potential) return BlockKernel<Real, false, true>::run(blocks);
  if (blocks.equal_masses) return BlockKernel<Real, true, false>::run(blocks);
  BlockKernel<Real, false, false>::run(blocks);
}

void sum_single(const BlockPair<float>& blocks) { sum_blocks(blocks); }
void sum_double(const BlockPair<double>& blocks) { sum_blocks(blocks); }
int root_terms(bool single) { return single ? Simd<float>::kTerms : Simd<double>::kTerms; }
const char* target_name() { return hwy::TargetName(HWY_TARGET); }

}  // namespace
}  // namespace nbody::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nbody::cpu {

HWY_EXPORT(sum_single);
HWY_EXPORT(sum_double);
HWY_EXPORT(target_name);
HWY_EXPORT(root_terms);

void sum_block_pair(const BlockPair<float>& blocks) { HWY_DYNAMIC_DISPATCH(sum_single)(blocks); }
void sum_block_pair(const BlockPair<double>& blocks) { HWY_DYNAMIC_DISPATCH(sum_double)(blocks); }
int simd_root_terms(bool single) { return HWY_DYNAMIC_DISPATCH(root_terms)(single); }
const char* simd_name() { return HWY_DYNAMIC_DISPATCH(target_name)(); }

}  // namespace nbody::cpu
#endif
