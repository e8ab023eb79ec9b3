/// \file
/// The 52-bit multiply-add of AVX-512 IFMA and AVX-IFMA.
#pragma once

#include <isosimd/simd/detail/multiply.hpp>
#include <isosimd/simd/detail/x86/intrinsics.hpp>

#include <cstdint>

namespace isosimd::inline ISOSIMD_TARGET::detail {

template <bool High, int Lanes>
  requires(OneRegister<Lanes> && has_multiplier_52(Lanes))
ISOSIMD_INLINE inline IntegerVector<Lanes> multiply_add_52(
    IntegerVector<Lanes> sum, [[maybe_unused]] IntegerVector<Lanes> x,
    [[maybe_unused]] IntegerVector<Lanes> y) {
#define ISOSIMD_MULTIPLY_ADD(low, high)                            \
  sum.reg.data = High ? high(sum.reg.data, x.reg.data, y.reg.data) \
                      : low(sum.reg.data, x.reg.data, y.reg.data)
#if defined(__AVX512IFMA__)
  if constexpr (Lanes == 8) {
    ISOSIMD_MULTIPLY_ADD(_mm512_madd52lo_epu64, _mm512_madd52hi_epu64);
  } else if constexpr (Lanes == 4) {
    ISOSIMD_MULTIPLY_ADD(_mm256_madd52lo_epu64, _mm256_madd52hi_epu64);
  } else {
    ISOSIMD_MULTIPLY_ADD(_mm_madd52lo_epu64, _mm_madd52hi_epu64);
  }
#elif defined(__AVXIFMA__)
  if constexpr (Lanes == 4) {
    ISOSIMD_MULTIPLY_ADD(_mm256_madd52lo_avx_epu64, _mm256_madd52hi_avx_epu64);
  } else {
    ISOSIMD_MULTIPLY_ADD(_mm_madd52lo_avx_epu64, _mm_madd52hi_avx_epu64);
  }
#endif
#undef ISOSIMD_MULTIPLY_ADD
  return pinned(sum);
}

#if defined(__AVX512VL__)
/// In assembly, because g++ 12 would spend a separate instruction on the broadcast of y.
template <int Lanes>
  requires OneRegister<Lanes>
ISOSIMD_INLINE inline IntegerVector<Lanes> add_broadcast(IntegerVector<Lanes> x,
                                                         const std::uint64_t& y) {
  typename IntegerVector<Lanes>::Native sum;
  asm("vpaddq %2%{1to%c3%}, %1, %0" : "=v"(sum) : "v"(x.reg.data), "m"(y), "n"(Lanes));
  return {sum};
}
#endif

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
