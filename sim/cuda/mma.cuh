#pragma once

// Half-precision matrix products on tensor cores, which a warp does together. In the layouts below,
// lane l has row = l / 4 and column = 2 * (l % 4), and a register holds two neighbouring numbers.
// Cards before compute capability 8.0 lack the instructions, and never run this code.

#include <cuda_fp16.h>

#include <cstdint>

namespace nbody::cuda {

using HalfPair = std::uint32_t;

__device__ inline HalfPair pack_halves(float first, float second) {
  const __half2_raw pair = __floats2half2_rn(first, second);
  return pair.x | std::uint32_t{pair.y} << 16;
}

__device__ inline float round_to_half(float x) { return __half2float(__float2half_rn(x)); }

// 16 x 16, at (row, column), (row + 8, column), (row, column + 8) and (row + 8, column + 8).
struct Left {
  HalfPair r[4];
};

// 16 x 8, stored as its transpose: at (row, column) and (row, column + 8) of that.
struct alignas(8) Right {
  HalfPair r[2];
};

// 16 x 8 in single precision: two at (row, column) and two at (row + 8, column).
struct Product {
  float r[4];
};

__device__ inline void multiply_add([[maybe_unused]] const Left& a, [[maybe_unused]] const Right& b,
                                    [[maybe_unused]] Product& sum) {
#if __CUDA_ARCH__ >= 800
  asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 "
      "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
      : "+f"(sum.r[0]), "+f"(sum.r[1]), "+f"(sum.r[2]), "+f"(sum.r[3])
      : "r"(a.r[0]), "r"(a.r[1]), "r"(a.r[2]), "r"(a.r[3]), "r"(b.r[0]), "r"(b.r[1]));
#endif
}

__device__ inline Left transposed([[maybe_unused]] const Left& a) {
  Left t{};
#if __CUDA_ARCH__ >= 800
#pragma unroll
  for (int k = 0; k < 4; ++k) {
    asm("movmatrix.sync.aligned.m8n8.trans.b16 %0, %1;"
        : "=r"(t.r[k])
        : "r"(a.r[k % 2 * 2 + k / 2]));
  }
#endif
  return t;
}

}  // namespace nbody::cuda
