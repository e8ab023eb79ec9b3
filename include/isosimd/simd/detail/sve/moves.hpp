/// \file
/// Counts and moves between lanes that SVE does in an instruction or two.
#pragma once

#include <isosimd/simd/detail/moves.hpp>
#include <isosimd/simd/detail/sve/registers.hpp>

#if defined(ISOSIMD_SVE_LANES)
namespace isosimd::inline ISOSIMD_TARGET::detail {

template <int Lanes>
  requires SveRegister<Lanes>
ISOSIMD_INLINE inline IntegerVector<Lanes> population_count(IntegerVector<Lanes> x) {
  return from_sve(svcnt_x(svptrue_b64(), to_sve(x)));
}

template <std::array Sources, int Lanes>
  requires SveRegister<Lanes>
ISOSIMD_INLINE inline IntegerVector<Lanes> gathered_bytes(IntegerVector<Lanes> x) {
  const svuint8_t indices = svreinterpret_u8(to_sve(lane_constants<lookup_indices<Sources, 8>>()));
  return from_sve(svreinterpret_u64(svtbl(svreinterpret_u8(to_sve(x)), indices)));
}

template <int Lanes>
  requires SveRegister<Lanes>
ISOSIMD_INLINE inline std::uint64_t bits_of_lanes(IntegerVector<Lanes> mask) {
  constexpr auto bits = tabulated<Lanes>([](int i) { return std::uint64_t{1} << i; });
  return svorv(svptrue_b64(), to_sve(mask & lane_constants<bits>()));
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
#endif
