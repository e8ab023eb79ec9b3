/// \file
/// The vector registers of the compile target.
#pragma once

#include <isosimd/detail/core/config.hpp>

// The constraint for a vector in an assembly statement.
#if defined(__x86_64__)
#define ISOSIMD_IN_REGISTER "+v"
#elif defined(__aarch64__)
#define ISOSIMD_IN_REGISTER "+w"
#else
#define ISOSIMD_IN_REGISTER "+m"
#endif

#if defined(__ARM_FEATURE_SVE_BITS) && __ARM_FEATURE_SVE_BITS > 0
#define ISOSIMD_SVE_LANES (__ARM_FEATURE_SVE_BITS / 64)
#endif

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The 64-bit lanes of an SVE register whose length is fixed, and otherwise zero.
#if defined(ISOSIMD_SVE_LANES)
inline constexpr int sve_lanes = ISOSIMD_SVE_LANES;
#else
inline constexpr int sve_lanes = 0;
#endif

inline constexpr bool has_neon = ISOSIMD_BIT(__aarch64__) == 1;
inline constexpr bool has_sse2 = ISOSIMD_BIT(__SSE2__) == 1;
inline constexpr bool has_avx2 = ISOSIMD_BIT(__AVX2__) == 1;
inline constexpr bool has_avx512 = ISOSIMD_BIT(__AVX512F__) == 1;

/// Whether a register has this many 64-bit lanes. Plain AVX has no 256-bit integer operations.
constexpr bool has_register(int lanes) {
  return (lanes == 8 && has_avx512) || (lanes == 4 && has_avx2) ||
         (lanes == 2 && (has_sse2 || has_neon)) || lanes == sve_lanes;
}

/// The most lanes of a register that divide `lanes`; one means that scalars stand in.
constexpr int register_lanes(int lanes) {
  int most = 8;
  while (most > 1 && (lanes % most != 0 || !has_register(most))) most /= 2;
  return most;
}

inline constexpr int vector_registers = has_avx512 || has_neon ? 32 : 16;

/// Whether a product can take a factor from one scalar in memory at no cost.
constexpr bool broadcasts_for_free(int lanes) { return lanes == 8 || (has_neon && lanes > 1); }

inline constexpr bool has_vector_comparison = ISOSIMD_BIT(__SSE4_2__) == 1 || has_neon;

#if defined(__FMA__) || defined(__aarch64__)
inline constexpr bool has_fused_multiply_add = true;
#else
inline constexpr bool has_fused_multiply_add = false;
#endif

/// Whether one instruction multiplies 52-bit numbers in a register of this many lanes.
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

/// A vector of this many lanes is one register, and not a scalar.
template <int Lanes>
concept OneRegister = Lanes > 1 && register_lanes(Lanes) == Lanes;

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
