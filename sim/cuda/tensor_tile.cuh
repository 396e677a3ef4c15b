#pragma once

// The pairs between a group of 512 bodies and a well separated tile of 128, as matrix products.
//
// About the group's centre, r^2 = |x|^2 - 2 x.y + |y|^2 + softening^2 is one product, if each
// number is split into a half-precision head and tail. The pair law turns that into weights w,
// rounded to half precision. The force on x is sum(w m y) - x sum(w m): a second product, and with
// the weights transposed a third for the reactions. The weights' roundings are independent, and
// average out.

#include "sim/cuda/all_pairs.cuh"
#include "sim/cuda/mma.cuh"
#include "sim/physics/series.hpp"

namespace nbody::cuda {

inline constexpr unsigned kTensorTile = 128;  // A block has a thread for each of its bodies.
inline constexpr unsigned kTilesPerGroup = kTensorTile / kWarp;  // And a warp for each of these.

// The bounds of a tile or a group.
struct alignas(16) Extent {
  Vec3f centre;
  float radius;  // Half the box's diagonal. 0 marks bodies that must be summed in single precision.
  Vec3f half;
  float heaviest;
};

// The units in which a group and a tile fit half precision, if they do.
struct Meeting {
  unsigned first_source;
  float shrink;  // A power of two that brings the nearest pair's weight near the largest half.
  float reach;   // The greatest distance, in radii of the group.
  float per_reach;
  float heaviest;  // Of the tile.
  float per_heaviest;

  [[nodiscard]] __device__ bool on_tensor_cores() const { return shrink > 0; }

  __device__ static Meeting between(const Extent& group, const Extent& tile, float softening2) {
    const Vec3f d = high_corner(tile.centre - group.centre, group.centre - tile.centre);
    const Vec3f gap = high_corner(d - group.half - tile.half, {});
    const Vec3f span = d + group.half + tile.half;
    const float least = std::sqrt(dot(gap, gap) + softening2);
    const float most = std::sqrt(dot(span, span) + softening2);
    // Little must cancel in r^2, the weights must fit the range of halves, and they must differ by
    // more than their rounding, or the errors would all lean one way.
    const bool fits = 8 * least > group.radius && most < 128 * least &&
                      1000 * min_of(group.radius, tile.radius) * norm(span) > most * most;
    if (!fits) return {};
    return {.shrink = __int_as_float(__float_as_int(group.radius / (8 * least)) & 0x7f800000),
            .reach = most / group.radius,
            .per_reach = group.radius / most,
            .heaviest = tile.heaviest,
            .per_heaviest = inverse_or_zero(tile.heaviest)};
  }
};

class TensorGroup {
  static constexpr unsigned kSide = 16;                // Of a matrix.
  static constexpr int kStrips = kTensorTile / kSide;  // Of a warp's targets.

 public:
  struct alignas(16) Memory {
    Right terms[kTensorTile][4];  // Each source's column of the product that gives r^2.
    // Heads and tails of m y and m, in pairs of sources. The padding spreads rows over the banks.
    std::uint16_t moments[8][kTensorTile + 8];
    float reactions[kTilesPerGroup][kTensorTile][4];
  };

  // Lengths are in units of the group's radius from here on.
  __device__ TensorGroup(const Pass<float>& pass, const Extent& group, unsigned first)
      : pass_(pass), group_(group), per_radius_(1 / group.radius), first_(first) {
    const float per_mass = inverse_or_zero(group.heaviest);
#pragma unroll
    for (int strip = 0; strip < kStrips; ++strip) {
#pragma unroll
      for (int h = 0; h < 2; ++h) {
        const Vec3f x = local(target(strip, h)).position;
        const float value = part() < 3 ? x[part()] : dot(x, x);
        const float head = round_to_half(value);
        terms_[strip].r[h] = pack_halves(head, part() < 3 ? head : value - head);
        terms_[strip].r[h + 2] = part() < 3 ? pack_halves(value - head, 1) : 0;

        const unsigned pair = first_ + strip * kSide + 8 * h + 2 * part();
        const auto moment = [&](const PointMass<float>& body) {
          const float whole = body.mass * per_mass * (row() < 6 ? body.position[row() / 2] : 1);
          return row() % 2 == 0 ? whole : whole - round_to_half(whole);
        };
        moments_[strip].r[h] = pack_halves(moment(local(pair)), moment(local(pair + 1)));
      }
    }
  }

  // Every thread of the block calls this.
  __device__ void meet(const Meeting& meeting, Memory& memory) {
    const PointMass<float> source = local(meeting.first_source + threadIdx.x);
    share(source, meeting, memory);
    __syncthreads();

    Product sums[kStrips] = {};
#pragma unroll 2
    for (unsigned k = 0; k < kTensorTile; k += kSide) meet_strip(k, sums, memory);
    const float cube = meeting.shrink * meeting.shrink * meeting.shrink;
    const float unit = cube * meeting.heaviest * (part() < 3 ? meeting.reach : 1);
#pragma unroll
    for (int strip = 0; strip < kStrips; ++strip) {
      totals_[strip][0] += unit * (sums[strip].r[0] + sums[strip].r[1]);
      totals_[strip][1] += unit * (sums[strip].r[2] + sums[strip].r[3]);
    }
    __syncthreads();

    PointMass<float> reaction{};
    for (const auto& of_warp : memory.reactions) {
      const auto sum = reinterpret_cast<const PointMass<float>&>(of_warp[threadIdx.x]);
      reaction = {reaction.position + sum.position, reaction.mass + sum.mass};
    }
    const Vec3f pull = reaction.position - source.position * reaction.mass;
    pass_.sums.add<false>(meeting.first_source + threadIdx.x,
                          {pull * ((cube * per_radius_) * (per_radius_ * group_.heaviest))});
  }

  __device__ void finish() const {
#pragma unroll
    for (int strip = 0; strip < kStrips; ++strip) {
#pragma unroll
      for (int h = 0; h < 2; ++h) {
        const float mass =
            __shfl_sync(kAllLanes, totals_[strip][h], static_cast<int>(lane_index() | 3));
        if (part() == 3) continue;
        const float pull = totals_[strip][h] - local(target(strip, h)).position[part()] * mass;
        pass_.sums.add(target(strip, h), part(), pull * per_radius_ * per_radius_);
      }
    }
  }

 private:
  // In every matrix, a lane's columns belong to one of x, y, z and the rest.
  __device__ static int part() { return static_cast<int>(lane_index() % 4); }
  __device__ static int row() { return static_cast<int>(lane_index() / 4); }

  [[nodiscard]] __device__ unsigned target(int strip, int h) const {
    return first_ + strip * kSide + 8 * h + row();
  }

  [[nodiscard]] __device__ PointMass<float> local(unsigned index) const {
    const PointMass<float> body = pass_.bodies[index];
    return {(body.position - group_.centre) * per_radius_, body.mass};
  }

  // Writes this thread's source where all the warps read it.
  __device__ void share(const PointMass<float>& source, const Meeting& meeting,
                        Memory& memory) const {
    const Vec3f& y = source.position;
    const float mass = source.mass * meeting.per_heaviest;
    const float shrink2 = meeting.shrink * meeting.shrink;
    float square = (dot(y, y) + pass_.softening2 * per_radius_ * per_radius_) * shrink2;
    const Vec3f moment = y * (mass * meeting.per_reach);
#pragma unroll
    for (int c = 0; c < 4; ++c) {
      Right column{{pack_halves(shrink2, shrink2), 0}};
      if (c < 3) {
        const float value = -2 * shrink2 * y[c];
        const float head = round_to_half(value);
        column = {{pack_halves(head, value - head), pack_halves(head, square)}};
        square -= round_to_half(square);
      }
      memory.terms[threadIdx.x][c] = column;
      const float whole = c < 3 ? moment[c] : mass;
      const HalfPair split = pack_halves(whole, whole - round_to_half(whole));
      memory.moments[2 * c][threadIdx.x] = split & 0xffff;
      memory.moments[2 * c + 1][threadIdx.x] = split >> 16;
    }
  }

  // All the warp's targets meet the 16 sources from k on.
  __device__ void meet_strip(unsigned k, Product (&sums)[kStrips], Memory& memory) const {
    const auto* moments = reinterpret_cast<const HalfPair*>(&memory.moments[row()][k]);
    const Right source_moments{{moments[part()], moments[part() + 4]}};
    const Right source_terms[2] = {memory.terms[k + row()][part()],
                                   memory.terms[k + 8 + row()][part()]};
    const auto weight = inverse_root_cubed<GpuRoot<float>, float>;
    Product reaction{};
#pragma unroll
    for (int strip = 0; strip < kStrips; ++strip) {
      Left weights;
#pragma unroll
      for (int h = 0; h < 2; ++h) {
        Product distance2{};
        multiply_add(terms_[strip], source_terms[h], distance2);
        weights.r[2 * h] = pack_halves(weight(distance2.r[0]), weight(distance2.r[1]));
        weights.r[2 * h + 1] = pack_halves(weight(distance2.r[2]), weight(distance2.r[3]));
      }
      multiply_add(weights, source_moments, sums[strip]);
      multiply_add(transposed(weights), moments_[strip], reaction);
    }
    auto& reactions = memory.reactions[threadIdx.x / kWarp];
    reactions[k + row()][part()] = reaction.r[0] + reaction.r[1];
    reactions[k + 8 + row()][part()] = reaction.r[2] + reaction.r[3];
  }

  const Pass<float>& pass_;
  const Extent& group_;
  float per_radius_;
  unsigned first_;  // The warp's first target.
  Left terms_[kStrips];
  Right moments_[kStrips];
  float totals_[kStrips][2] = {};
};

}  // namespace nbody::cuda
