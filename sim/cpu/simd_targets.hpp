#pragma once

// Include this before any Highway header. It leaves AVX-512, AVX2, NEON and each architecture's
// baseline: the others add nothing to floating-point work, or have vectors of unknown size.
#define HWY_DISABLED_TARGETS                                                                       \
  (HWY_SSSE3 | HWY_SSE4 | HWY_AVX3_DL | HWY_AVX3_ZEN4 | HWY_AVX3_SPR | HWY_AVX10_2 | HWY_ALL_SVE | \
   HWY_RVV)
