/// \file
/// What the backends need to know about the vector registers of the compile target.
#pragma once

#include <isosimd/simd/detail/architecture.hpp>

// Defined only where SVE has a fixed length, and one that xsimd supports.
#if XSIMD_WITH_SVE && XSIMD_SVE_BITS <= 512
#define ISOSIMD_SVE_LANES (XSIMD_SVE_BITS / 64)
#endif

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The 64-bit lanes of an SVE register whose length is fixed, and otherwise zero.
#if defined(ISOSIMD_SVE_LANES)
inline constexpr int sve_lanes = ISOSIMD_SVE_LANES;
#else
inline constexpr int sve_lanes = 0;
#endif

/// Whether a vector register has this many 64-bit lanes.
constexpr bool has_register(int lanes) {
  return lanes == 8 ? OneRegister<8> : lanes == 4 ? OneRegister<4> : lanes == 2 && OneRegister<2>;
}

/// The lanes of the widest register that divides `lanes`. One means that scalars are used.
constexpr int register_lanes(int lanes) {
  int most = 8;
  while (most > 1 && (lanes % most != 0 || !has_register(most))) most /= 2;
  return most;
}

inline constexpr bool has_neon = xsimd::neon64::supported();
inline constexpr bool has_fused_multiply_add = xsimd::fma3<xsimd::sse4_2>::supported() || has_neon;
inline constexpr int vector_registers = xsimd::avx512f::supported() || has_neon ? 32 : 16;

/// Whether a multiplication can broadcast a factor from one word in memory at no cost.
constexpr bool broadcasts_for_free(int lanes) { return lanes == 8 || (has_neon && lanes > 1); }

/// Whether IFMA works on a register of this many lanes. xsimd knows neither AVX-512VL nor AVX-IFMA.
constexpr bool has_multiplier_52([[maybe_unused]] int lanes) {
#if defined(__AVX512IFMA__) && defined(__AVX512VL__)
  return lanes >= 2;
#elif defined(__AVX512IFMA__)
  return lanes == 8;
#elif defined(__AVXIFMA__)
  return lanes == 2 || lanes == 4;
#else
  return false;
#endif
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
