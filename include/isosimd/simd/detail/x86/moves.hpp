/// \file
/// Counts and moves between lanes that AVX-512 does in an instruction or two.
#pragma once

#include <isosimd/simd/detail/moves.hpp>
#include <isosimd/simd/detail/x86/intrinsics.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

namespace isosimd::inline ISOSIMD_TARGET::detail {

// These use the masked intrinsics, because g++ 12 warns about the code inside the plain ones.
#if defined(__AVX512F__)
template <int Lanes>
  requires(Lanes == 8)
ISOSIMD_INLINE inline std::uint64_t bits_of_lanes(IntegerVector<Lanes> mask) {
  return _mm512_test_epi64_mask(mask.reg, mask.reg);
}

template <int Lanes>
  requires(Lanes == 8)
ISOSIMD_INLINE inline IntegerVector<Lanes> lanes_of_bits(std::uint64_t bits) {
  return from_register<IntegerVector<Lanes>>(
      _mm512_maskz_set1_epi64(static_cast<__mmask8>(bits), 1));
}

template <int Lanes, std::size_t Period>
  requires(Lanes == 8 && (Period == 2 || Period == 4))
ISOSIMD_INLINE inline IntegerVector<Lanes> repeated(const std::uint64_t (&pattern)[Period]) {
  const auto part = IntegerVector<int{Period}>::load(pattern).reg.data;
  if constexpr (Period == 2) {
    return from_register<IntegerVector<Lanes>>(_mm512_maskz_broadcast_i32x4(0xffff, part));
  } else {
    return from_register<IntegerVector<Lanes>>(_mm512_maskz_broadcast_i64x4(0xff, part));
  }
}
#endif

#if defined(__AVX512BW__)
template <std::array Sources, int Lanes>
  requires(Lanes == 8)
ISOSIMD_INLINE inline IntegerVector<Lanes> gathered_bytes(IntegerVector<Lanes> x) {
  const __m128i narrow = _mm512_maskz_cvtepi64_epi8(0xff, x.reg);
  const __m512i bytes = _mm512_maskz_broadcastq_epi64(0xff, narrow);
  const auto indices = lane_constants<lookup_indices<Sources, 1>>();
  return from_register<IntegerVector<Lanes>>(_mm512_shuffle_epi8(bytes, indices.reg));
}
#endif

#if defined(__AVX512VPOPCNTDQ__)
template <int Lanes>
  requires(Lanes == 8)
ISOSIMD_INLINE inline IntegerVector<Lanes> population_count(IntegerVector<Lanes> x) {
  return from_register<IntegerVector<Lanes>>(_mm512_popcnt_epi64(x.reg));
}
#endif

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
