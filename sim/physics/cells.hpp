#pragma once

#include <cstdint>

#include "sim/physics/expansion.hpp"

namespace nbody {

inline constexpr std::uint32_t kNoCell = 0xffffffff;

// A cell as a source of gravity.
template <class Real>
struct alignas(16) SourceCell {
  Vec3<Real> centre;  // Of mass.
  Real radius;        // Holds every body that has mass.
  Real mass;
  Real spread;                 // At most `radius`: the distance at which the mass typically lies.
  std::uint32_t first, count;  // Its bodies, for a leaf; else its children.
};

// The same cell as a place where gravity is wanted.
template <class Real>
struct alignas(16) TargetCell {
  Vec3<Real> centre;  // Of the box around its bodies.
  Real radius;        // Holds every body.
  Vec3<Real> half;    // Of the box's sides.
  std::uint32_t parent;
};

// A tree in the memory of either backend. Cells are numbered level by level, from the leaves up.
template <class Real>
struct Tree {
  const PointMass<Real>* bodies;  // In sorted order.
  SourceCell<Real>* sources;
  TargetCell<Real>* targets;
  Multipole<Real>* multipoles;
  std::uint32_t leaf_count;

  [[nodiscard]] NBODY_MATH bool is_leaf(std::uint32_t cell) const { return cell < leaf_count; }

  // Fills in a cell from its bodies, or from its children once they are filled in.
  template <bool kLeaf>
  NBODY_MATH void summarise(std::uint32_t cell, std::uint32_t first, std::uint32_t count) const {
    SourceCell<Real> source{.first = first, .count = count};
    TargetCell<Real> target{.parent = kNoCell};
    find_centres<kLeaf>(source, target);
    find_radii<kLeaf>(source, target);

    Multipole<Real> multipole{};
    const Real inverse = inverse_or_zero(source.radius);
    for (std::uint32_t k = first; k < first + count; ++k) {
      if constexpr (!kLeaf) targets[k].parent = cell;
      const SourceCell<Real> part = source_part<kLeaf>(k);
      if (part.mass == 0) continue;
      const Vec3<Real> offset = (part.centre - source.centre) * inverse;
      if constexpr (kLeaf) {
        add_body(multipole, part.mass, offset);
      } else {
        add_child(multipole, multipoles[k], offset, part.radius * inverse);
      }
    }
    source.spread = source.radius * relative_spread(multipole);
    sources[cell] = source;
    targets[cell] = target;
    multipoles[cell] = multipole;
  }

 private:
  // A body is a cell of no size. Under `?:`, nvcc 12.9 and 13.0 leave its omitted fields undefined.
  template <bool kBody>
  [[nodiscard]] NBODY_MATH SourceCell<Real> source_part(std::uint32_t k) const {
    if constexpr (kBody) return {bodies[k].position, 0, bodies[k].mass};
    return sources[k];
  }

  template <bool kBody>
  [[nodiscard]] NBODY_MATH TargetCell<Real> target_part(std::uint32_t k) const {
    if constexpr (kBody) return {bodies[k].position};
    return targets[k];
  }

  template <bool kLeaf>
  NBODY_MATH void find_centres(SourceCell<Real>& source, TargetCell<Real>& target) const {
    Vec3<Real> low = target_part<kLeaf>(source.first).centre;
    Vec3<Real> high = low;
    source.centre = low;
    for (std::uint32_t k = source.first; k < source.first + source.count; ++k) {
      const TargetCell<Real> box = target_part<kLeaf>(k);
      low = low_corner(low, box.centre - box.half);
      high = high_corner(high, box.centre + box.half);
      // A running mean is exact for a lone mass and for masses on one point.
      const SourceCell<Real> part = source_part<kLeaf>(k);
      if (part.mass == 0) continue;
      if (source.mass == 0) source.centre = part.centre;
      source.mass += part.mass;
      source.centre += (part.centre - source.centre) * (part.mass / source.mass);
    }
    target.half = (high - low) * Real{0.5};
    target.centre = low + target.half;
  }

  template <bool kLeaf>
  NBODY_MATH void find_radii(SourceCell<Real>& source, TargetCell<Real>& target) const {
    // The farthest point of a part is bounded by its sphere, and by its box.
    const auto reach = [](const Vec3<Real>& from, const Vec3<Real>& centre, Real radius,
                          const TargetCell<Real>& box) {
      if constexpr (kLeaf) return dot(centre - from, centre - from);
      const Real by_sphere = norm(centre - from) + radius;
      const Vec3<Real> corner = high_corner(box.centre - from, from - box.centre) + box.half;
      return min_of(by_sphere * by_sphere, dot(corner, corner));
    };
    Real source_reach = 0;
    Real target_reach = 0;
    for (std::uint32_t k = source.first; k < source.first + source.count; ++k) {
      const TargetCell<Real> box = target_part<kLeaf>(k);
      const SourceCell<Real> part = source_part<kLeaf>(k);
      target_reach = max_of(target_reach, reach(target.centre, box.centre, box.radius, box));
      if (part.mass == 0) continue;
      source_reach = max_of(source_reach, reach(source.centre, part.centre, part.radius, box));
    }
    source.radius = std::sqrt(source_reach);
    target.radius = std::sqrt(target_reach);
  }

  // The fourth root of the mean fourth power of the mass's distance, as a share of the radius.
  NBODY_MATH static Real relative_spread(const Multipole<Real>& multipole) {
    Real sum = 0;
    unrolled<0, Multipole<Real>::kTerms>([&]<int kSlot>(Constant<kSlot>) NBODY_INLINED {
      constexpr Term kTerm = Multipole<Real>::term(kSlot);
      constexpr Vec3<int> kPower = kTerm.power;
      if constexpr (kTerm.order() == 4 && kPower.x % 2 == 0 && kPower.y % 2 == 0) {
        // x^4 is stored over 4!. x^2 y^2 is stored over 2! 2!, and comes twice in r^4.
        sum += multipole.c[kSlot] * (kPower.x == 4 || kPower.y == 4 || kPower.z == 4 ? 24 : 8);
      }
    });
    return sum > 0 ? std::sqrt(std::sqrt(sum / multipole.c[0])) : 0;
  }
};

}  // namespace nbody
