#include "sim/cpu/exact_forces.hpp"

#include <algorithm>
#include <array>

#include "sim/cpu/simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/cpu/exact_forces.cpp"
#include <hwy/foreach_target.h>

#include "sim/cpu/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nbody::cpu::HWY_NAMESPACE {
namespace {

void add_exact(const ExactJob& job, std::span<const std::uint32_t> targets,
               std::span<ForceSample> samples) {
  using S = Simd<double>;
  using Lanes = S::Lanes;
  constexpr std::size_t kTile = 512;
  std::array<std::array<double, kTile>, 4> columns{};
  for (std::size_t first = 0; first < job.mass.size(); first += kTile) {
    const std::size_t count = std::min(kTile, job.mass.size() - first);
    for (std::size_t j = 0; j < count; ++j) {
      for (int axis = 0; axis < 3; ++axis) columns[axis][j] = job.position[first + j][axis];
      columns[3][j] = job.G * job.mass[first + j];
    }
    for (std::size_t k = 0; k < targets.size(); ++k) {
      const Vec3<Lanes> here = S::all(job.position[targets[k]]);
      ExactSum<Lanes> sum;
      for (std::size_t j = 0; j < count; j += S::kLanes) {
        const Vec3<Lanes> there{S::load(&columns[0][j]), S::load(&columns[1][j]),
                                S::load(&columns[2][j])};
        // The target itself and the lanes past the end become massless bodies at a distance.
        const Lanes index = S::count_from(static_cast<double>(first + j));
        Lanes counts = index != static_cast<double>(targets[k]) ? S::all(1) : 0;
        counts = index < static_cast<double>(job.mass.size()) ? counts : 0;
        Vec3<Lanes> offset = there - here;
        offset.x = counts != 0 ? offset.x : 1;
        sum = sum + ExactSum<Lanes>::of<S>(counts * S::load(&columns[3][j]), offset, job.softening);
      }
      const auto& [a, size] = sum;
      samples[k].exact =
          samples[k].exact + ExactForce{{S::sum(a.x), S::sum(a.y), S::sum(a.z)}, S::sum(size)};
    }
  }
}

}  // namespace
}  // namespace nbody::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nbody::cpu {

HWY_EXPORT(add_exact);

void add_exact_forces(const ExactJob& job, std::span<const std::uint32_t> targets,
                      std::span<ForceSample> samples) {
  HWY_DYNAMIC_DISPATCH(add_exact)(job, targets, samples);
}

}  // namespace nbody::cpu
#endif
