/// \file
/// The 52-bit multiply-add of AVX-512 IFMA and AVX-IFMA, with a portable stand-in.
#pragma once

#include <cstdint>
#include <isosimd/simd/barrier.hpp>
#include <isosimd/simd/multiply.hpp>
#include <isosimd/simd/vector.hpp>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Whether one instruction multiplies a register of this many lanes.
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

/// sum + one half of the 104-bit product, on one register.
template <bool High, class V>
ISOSIMD_INLINE inline V native_multiply_add_52(V sum, [[maybe_unused]] V x, [[maybe_unused]] V y) {
#define ISOSIMD_MULTIPLY_ADD(Register, low, high)                                            \
  sum = from_register<V>(High ? high(Register(sum.data), Register(x.data), Register(y.data)) \
                              : low(Register(sum.data), Register(x.data), Register(y.data)))
#if defined(__AVX512IFMA__)
  if constexpr (V::lanes == 8) {
    ISOSIMD_MULTIPLY_ADD(__m512i, _mm512_madd52lo_epu64, _mm512_madd52hi_epu64);
  } else if constexpr (V::lanes == 4) {
    ISOSIMD_MULTIPLY_ADD(__m256i, _mm256_madd52lo_epu64, _mm256_madd52hi_epu64);
  } else {
    ISOSIMD_MULTIPLY_ADD(__m128i, _mm_madd52lo_epu64, _mm_madd52hi_epu64);
  }
#elif defined(__AVXIFMA__)
  if constexpr (V::lanes == 4) {
    ISOSIMD_MULTIPLY_ADD(__m256i, _mm256_madd52lo_avx_epu64, _mm256_madd52hi_avx_epu64);
  } else {
    ISOSIMD_MULTIPLY_ADD(__m128i, _mm_madd52lo_avx_epu64, _mm_madd52hi_avx_epu64);
  }
#endif
#undef ISOSIMD_MULTIPLY_ADD
  return pinned(sum);
}

/// The stand-in, on 26-bit halves. It is out of line so that a kernel stays quick to compile.
template <class V>
ISOSIMD_NOINLINE void portable_multiply_add_52(V& low, V& high, const V& x, const V& y) {
  const V half = V::splat((std::uint64_t{1} << 26) - 1);
  const V x0 = x & half;
  const V x1 = (x >> 26) & half;
  const V y0 = y & half;
  const V y1 = (y >> 26) & half;
  const V lowest = multiply_32(x0, y0);
  const V middle = multiply_32(x0, y1) + multiply_32(x1, y0) + (lowest >> 26);
  low = low + (((middle & half) << 26) | (lowest & half));
  high = high + multiply_32(x1, y1) + (middle >> 26);
}

/// Multiplies the low 52 bits of x and y, whatever their other bits are. Adds the low 52 bits of
/// the product to `low` and the rest to `high`.
template <int Lanes>
ISOSIMD_INLINE inline void add_product_52(IntegerVector<Lanes>& low, IntegerVector<Lanes>& high,
                                          const IntegerVector<Lanes>& x,
                                          const IntegerVector<Lanes>& y) {
  using V = IntegerVector<Lanes>;
  if constexpr (!has_multiplier_52(V::part_lanes)) {
    portable_multiply_add_52(low, high, x, y);
  } else if constexpr (V::parts > 1) {
    add_product_52(low.low, high.low, x.low, y.low);
    add_product_52(low.high, high.high, x.high, y.high);
  } else {
    low = native_multiply_add_52<false>(low, x, y);
    high = native_multiply_add_52<true>(high, x, y);
  }
}

/// sum + one half of that product.
template <bool High, int Lanes>
ISOSIMD_INLINE inline IntegerVector<Lanes> multiply_add_52(IntegerVector<Lanes> sum,
                                                           IntegerVector<Lanes> x,
                                                           IntegerVector<Lanes> y) {
  using V = IntegerVector<Lanes>;
  if constexpr (!has_multiplier_52(V::part_lanes)) {
    V unused = sum;
    portable_multiply_add_52(High ? unused : sum, High ? sum : unused, x, y);
    return sum;
  } else if constexpr (V::parts > 1) {
    return {multiply_add_52<High>(sum.low, x.low, y.low),
            multiply_add_52<High>(sum.high, x.high, y.high)};
  } else {
    return native_multiply_add_52<High>(sum, x, y);
  }
}

/// x >> bits, reading each lane as a two's complement number.
template <int Lanes>
ISOSIMD_INLINE inline IntegerVector<Lanes> shift_right_signed(IntegerVector<Lanes> x, int bits) {
  using V = IntegerVector<Lanes>;
  if constexpr (V::parts > 1) {
    return {shift_right_signed(x.low, bits), shift_right_signed(x.high, bits)};
  } else {
    using Signed = typename NativeRegister<std::int64_t, Lanes>::type;
    return from_register<V>(__builtin_bit_cast(Signed, x.data) >> bits);
  }
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
