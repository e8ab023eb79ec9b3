/// \file
/// Lane-wise comparisons, counts and saturation, in constant time on every target.
#pragma once

#include <isosimd/simd/detail/barrier.hpp>

#include <cstdint>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// All ones in the lanes where x < y, and zero in the others.
template <int Lanes>
ISOSIMD_INLINE inline IntegerVector<Lanes> lanes_below(IntegerVector<Lanes> x,
                                                       IntegerVector<Lanes> y) {
  using V = IntegerVector<Lanes>;
  if constexpr (V::parts > 1) {
    return {lanes_below(x.low, y.low), lanes_below(x.high, y.high)};
  } else if constexpr (UsesArchitecture<Lanes, xsimd::avx2, xsimd::sve>) {
    return from_register<V>(x.builtin() < y.builtin());  // Fewer instructions than xsimd's.
  } else if constexpr (Lanes > 1) {
    return {xsimd::bitwise_cast(x.reg < y.reg)};
  } else {
    // A scalar comparison may compile to a branch, so take the borrow of x - y.
    const V ones = V::splat(~std::uint64_t{0});
    const V borrow = ((x ^ ones) & y) | ((x ^ y ^ ones) & pinned(x - y));
    return pinned(V::splat(0) - pinned(borrow >> 63));
  }
}

/// Each bit from `if_set` where `mask` has a one, and from `if_clear` elsewhere.
template <int Lanes>
ISOSIMD_INLINE inline IntegerVector<Lanes> blended(IntegerVector<Lanes> mask,
                                                   IntegerVector<Lanes> if_set,
                                                   IntegerVector<Lanes> if_clear) {
  return if_clear ^ ((if_set ^ if_clear) & mask);
}

/// Each lane shifted right by its own public count.
template <int Lanes>
ISOSIMD_INLINE inline IntegerVector<Lanes> shifted_by_lane(IntegerVector<Lanes> x,
                                                           IntegerVector<Lanes> counts) {
  if constexpr (IntegerVector<Lanes>::parts > 1) {
    return {shifted_by_lane(x.low, counts.low), shifted_by_lane(x.high, counts.high)};
  } else {
    return from_register<IntegerVector<Lanes>>(x.builtin() >> counts.builtin());
  }
}

/// x >> bits, reading each lane as a two's complement number.
template <int Lanes>
ISOSIMD_INLINE inline IntegerVector<Lanes> shift_right_signed(IntegerVector<Lanes> x, int bits) {
  using V = IntegerVector<Lanes>;
  if constexpr (V::parts > 1) {
    return {shift_right_signed(x.low, bits), shift_right_signed(x.high, bits)};
  } else {
    // xsimd would not use AVX-512's instruction for this on 128 or 256 bits.
    using Signed = typename BuiltinVector<std::int64_t, Lanes>::type;
    return from_register<V>(Signed(x.reg.data) >> bits);
  }
}

/// The number of ones in each lane.
template <int Lanes>
ISOSIMD_INLINE inline IntegerVector<Lanes> population_count(IntegerVector<Lanes> x) {
  using V = IntegerVector<Lanes>;
  if constexpr (V::parts > 1) {
    return {population_count(x.low), population_count(x.high)};
  } else {
    // The barrier keeps compilers from calling libgcc's popcount, which may read a table.
    x = pinned(x - ((x >> 1) & V::splat(0x5555555555555555)));
    x = (x & V::splat(0x3333333333333333)) + ((x >> 2) & V::splat(0x3333333333333333));
    x = (x + (x >> 4)) & V::splat(0x0f0f0f0f0f0f0f0f);
    x = x + (x >> 8);
    x = x + (x >> 16);
    return (x + (x >> 32)) & V::splat(0x7f);
  }
}

/// On AVX2, xsimd would split a register into two to saturate its lanes.
template <int Lanes>
concept SaturatesInXsimd = OneRegister<Lanes> && !UsesArchitecture<Lanes, xsimd::avx2>;

/// min(x + y, 2^64 - 1).
template <int Lanes>
ISOSIMD_INLINE inline IntegerVector<Lanes> saturating_sum(IntegerVector<Lanes> x,
                                                          IntegerVector<Lanes> y) {
  if constexpr (SaturatesInXsimd<Lanes>) return {xsimd::sadd(x.reg, y.reg)};
  return (x + y) | lanes_below(x + y, y);
}

/// max(x - y, 0).
template <int Lanes>
ISOSIMD_INLINE inline IntegerVector<Lanes> saturating_difference(IntegerVector<Lanes> x,
                                                                 IntegerVector<Lanes> y) {
  if constexpr (SaturatesInXsimd<Lanes>) return {xsimd::ssub(x.reg, y.reg)};
  return (x - y) & lanes_below(y, x);
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
