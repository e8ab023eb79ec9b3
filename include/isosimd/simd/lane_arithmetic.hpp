/// \file
/// Lane-wise comparisons, counts, saturation and 64-bit products, in constant time on every target.
#pragma once

#include <cstdint>
#include <isosimd/simd/barrier.hpp>
#include <isosimd/simd/sve.hpp>

#if defined(__x86_64__)
#include <immintrin.h>
#endif

namespace isosimd::inline ISOSIMD_TARGET::detail {

#if defined(__SSE4_2__) || defined(__aarch64__)
inline constexpr bool has_vector_comparison = true;
#else
inline constexpr bool has_vector_comparison = false;
#endif

/// All ones in the lanes where x < y.
template <int Lanes>
ISOSIMD_INLINE inline IntegerVector<Lanes> lanes_below(IntegerVector<Lanes> x,
                                                       IntegerVector<Lanes> y) {
  using V = IntegerVector<Lanes>;
  if constexpr (V::parts > 1) {
    return {lanes_below(x.low, y.low), lanes_below(x.high, y.high)};
  } else if constexpr (has_vector_comparison && Lanes > 1) {
    return from_register<V>(x.data < y.data);
  } else {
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
    return {x.data >> counts.data};
  }
}

/// The number of ones in each lane.
template <int Lanes>
ISOSIMD_INLINE inline IntegerVector<Lanes> population_count(IntegerVector<Lanes> x) {
  using V = IntegerVector<Lanes>;
  if constexpr (V::parts > 1) {
    return {population_count(x.low), population_count(x.high)};
#if defined(ISOSIMD_SVE_LANES)
  } else if constexpr (Lanes == sve_lanes) {
    return from_sve(svcnt_x(svptrue_b64(), to_sve(x)));
#elif defined(__AVX512VPOPCNTDQ__)
  } else if constexpr (Lanes == 8) {
    return from_register<V>(_mm512_popcnt_epi64(__m512i(x.data)));
#endif
  } else {
    // The barrier keeps compilers from calling a library's count, which may read a table.
    x = pinned(x - ((x >> 1) & V::splat(0x5555555555555555)));
    x = (x & V::splat(0x3333333333333333)) + ((x >> 2) & V::splat(0x3333333333333333));
    x = (x + (x >> 4)) & V::splat(0x0f0f0f0f0f0f0f0f);
    x = x + (x >> 8);
    x = x + (x >> 16);
    return (x + (x >> 32)) & V::splat(0x7f);
  }
}

/// min(x + y, 2^64 - 1).
template <int Lanes>
ISOSIMD_INLINE inline IntegerVector<Lanes> saturating_sum(IntegerVector<Lanes> x,
                                                          IntegerVector<Lanes> y) {
#if defined(ISOSIMD_SVE_LANES)
  if constexpr (Lanes == sve_lanes) return from_sve(svqadd(to_sve(x), to_sve(y)));
#endif
  return (x + y) | lanes_below(x + y, y);
}

/// max(x - y, 0).
template <int Lanes>
ISOSIMD_INLINE inline IntegerVector<Lanes> saturating_difference(IntegerVector<Lanes> x,
                                                                 IntegerVector<Lanes> y) {
#if defined(ISOSIMD_SVE_LANES)
  if constexpr (Lanes == sve_lanes) return from_sve(svqsub(to_sve(x), to_sve(y)));
#endif
  return (x - y) & lanes_below(y, x);
}

/// The two halves of a 128-bit product in each lane.
template <int Lanes>
struct WideProduct {
  IntegerVector<Lanes> low;
  IntegerVector<Lanes> high;
};

template <int Lanes>
ISOSIMD_NOINLINE WideProduct<Lanes> multiply_64_by_scalars(const IntegerVector<Lanes>& x,
                                                           const IntegerVector<Lanes>& y) {
  __extension__ using Product = unsigned __int128;
  typename IntegerVector<Lanes>::Slot low;
  typename IntegerVector<Lanes>::Slot high;
  low = x;
  high = y;
  for (int i = 0; i < Lanes; ++i) {
    const Product product = Product{low.lane[i]} * high.lane[i];
    low.lane[i] = static_cast<std::uint64_t>(product);
    high.lane[i] = static_cast<std::uint64_t>(product >> 64);
  }
  return {low, high};
}

/// Only SVE has this multiplier. A half that is not used costs nothing there.
template <int Lanes>
ISOSIMD_INLINE inline WideProduct<Lanes> multiply_64(IntegerVector<Lanes> x,
                                                     IntegerVector<Lanes> y) {
#if defined(ISOSIMD_SVE_LANES)
  if constexpr (Lanes == sve_lanes) {
    return {from_sve(svmul_x(svptrue_b64(), to_sve(x), to_sve(y))),
            from_sve(svmulh_x(svptrue_b64(), to_sve(x), to_sve(y)))};
  } else if constexpr (Lanes % sve_lanes == 0) {
    const auto first = multiply_64(x.low, y.low);
    const auto second = multiply_64(x.high, y.high);
    return {{first.low, second.low}, {first.high, second.high}};
  }
#endif
  return multiply_64_by_scalars(x, y);
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
