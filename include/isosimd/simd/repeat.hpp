/// \file
/// A short pattern in memory, repeated across a vector.
#pragma once

#include <cstddef>
#include <cstdint>
#include <isosimd/simd/vector.hpp>

#if defined(__x86_64__)
#include <immintrin.h>
#endif

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Lane i is pattern[i % Period]. With AVX-512 this costs no more than a load.
template <int Lanes, std::size_t Period>
ISOSIMD_INLINE inline IntegerVector<Lanes> repeated(const std::uint64_t (&pattern)[Period]) {
  using V = IntegerVector<Lanes>;
#if defined(__AVX512F__)
  // Masked, because GCC 12 warns about the inside of the plain intrinsics.
  if constexpr (Lanes == 8 && Period == 2) {
    const auto part = __m128i(IntegerVector<2>::load(pattern).data);
    return from_register<V>(_mm512_maskz_broadcast_i32x4(0xffff, part));
  } else if constexpr (Lanes == 8 && Period == 4) {
    const auto part = __m256i(IntegerVector<4>::load(pattern).data);
    return from_register<V>(_mm512_maskz_broadcast_i64x4(0xff, part));
  }
#endif
  typename V::Slot slot;
  for (std::size_t i = 0; i < std::size_t{Lanes}; ++i) slot.lane[i] = pattern[i % Period];
  return slot;
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
