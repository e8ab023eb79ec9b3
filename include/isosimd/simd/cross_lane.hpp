/// \file
/// Moves between lanes, and between lanes and the bits of a word, by patterns fixed at compile
/// time.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <isosimd/simd/lane_arithmetic.hpp>
#include <utility>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The array of entry(i).
template <int Size, class Entry>
constexpr auto tabulated(Entry entry) {
  std::array<decltype(entry(0)), std::size_t{Size}> table{};
  for (int i = 0; i < Size; ++i) table[static_cast<std::size_t>(i)] = entry(i);
  return table;
}

/// The vector of a table of words.
template <std::array Table>
ISOSIMD_INLINE inline auto lane_constants() {
  static constexpr auto table = Table;
  return IntegerVector<int{Table.size()}>::load(table.data());
}

template <std::array Sources, int Lanes>
ISOSIMD_NOINLINE IntegerVector<Lanes> rearranged_in_memory(const IntegerVector<Lanes>& x,
                                                           const IntegerVector<Lanes>& y) {
  std::uint64_t both[2 * std::size_t{Lanes}];
  x.store(both);
  y.store(both + Lanes);
  typename IntegerVector<Lanes>::Slot result;
  unrolled<0, Lanes>([&]<int I>() ISOSIMD_INLINE { result.lane[I] = both[Sources[I]]; });
  return result;
}

/// Lane i is lane Sources[i] of x and y laid end to end.
template <std::array Sources, int Lanes>
ISOSIMD_INLINE inline IntegerVector<Lanes> rearranged(IntegerVector<Lanes> x,
                                                      IntegerVector<Lanes> y) {
  if constexpr (Sources == tabulated<Lanes>([](int i) { return i; })) {
    return x;
  } else if constexpr (Sources == tabulated<Lanes>([](int i) { return Lanes + i; })) {
    return y;
  } else if constexpr (IntegerVector<Lanes>::parts > 1) {
    return rearranged_in_memory<Sources>(x, y);
  } else {
    return [&]<std::size_t... I>(std::index_sequence<I...>) ISOSIMD_INLINE {
      return IntegerVector<Lanes>{__builtin_shufflevector(x.data, y.data, Sources[I]...)};
    }(std::make_index_sequence<std::size_t{Lanes}>{});
  }
}

/// Byte j of the result is lane Sources[j] of x, or zero for a negative index. x's lanes must be
/// below 256.
template <std::array Sources, int Lanes>
ISOSIMD_INLINE inline IntegerVector<Lanes> gathered_bytes(IntegerVector<Lanes> x) {
  using V = IntegerVector<Lanes>;
  // Table lookups on Arm and x86 both give zero for the index 255.
  [[maybe_unused]] constexpr auto indices = [](int stride) {
    return tabulated<Lanes>([=](int lane) {
      std::uint64_t word = 0;
      for (int j = 8 * lane + 7; j >= 8 * lane; --j) {
        const int source = Sources[static_cast<std::size_t>(j)];
        word = word << 8 | static_cast<std::uint64_t>(source < 0 ? 255 : stride * source);
      }
      return word;
    });
  };
#if defined(ISOSIMD_SVE_LANES)
  if constexpr (Lanes == sve_lanes) {
    const svuint8_t table = svreinterpret_u8(to_sve(lane_constants<indices(8)>()));
    return from_sve(svreinterpret_u64(svtbl(svreinterpret_u8(to_sve(x)), table)));
  }
#elif defined(__AVX512BW__)
  if constexpr (Lanes == 8) {
    // Masked, because GCC 12 warns about the inside of the plain intrinsics.
    const __m128i narrow = _mm512_maskz_cvtepi64_epi8(0xff, __m512i(x.data));
    const __m512i bytes = _mm512_maskz_broadcastq_epi64(0xff, narrow);
    return from_register<V>(_mm512_shuffle_epi8(bytes, __m512i(lane_constants<indices(1)>().data)));
  }
#endif
  typename V::Slot lanes;
  typename V::Slot result{};
  lanes = x;
  unrolled<0, 8 * Lanes>([&]<int J>() ISOSIMD_INLINE {
    if constexpr (Sources[J] >= 0) result.lane[J / 8] |= lanes.lane[Sources[J]] << (J % 8 * 8);
  });
  return result;
}

/// Bit i is whether lane i of `mask`, which is all ones or zero, is set.
template <int Lanes>
ISOSIMD_INLINE inline std::uint64_t bits_of_lanes(IntegerVector<Lanes> mask) {
  using V = IntegerVector<Lanes>;
  if constexpr (V::parts > 1) {
    return bits_of_lanes(mask.low) | bits_of_lanes(mask.high) << V::Low::lanes;
#if defined(ISOSIMD_SVE_LANES)
  } else if constexpr (Lanes == sve_lanes) {
    constexpr auto bits = tabulated<Lanes>([](int i) { return std::uint64_t{1} << i; });
    return svorv(svptrue_b64(), to_sve(mask & lane_constants<bits>()));
#elif defined(__x86_64__)
  } else if constexpr (Lanes == 8) {
    return _mm512_test_epi64_mask(__m512i(mask.data), __m512i(mask.data));
  } else if constexpr (Lanes == 4) {
    return static_cast<std::uint64_t>(_mm256_movemask_pd(__m256d(mask.data)));
#endif
  } else if constexpr (Lanes == 2) {
    return (mask.data[0] & 1) | (mask.data[1] & 2);
  } else {
    return mask.data & 1;
  }
}

/// Lane i is bit Positions[i] of `bits`.
template <std::array Positions>
ISOSIMD_INLINE inline auto lanes_of_bits(std::uint64_t bits) {
  using V = IntegerVector<int{Positions.size()}>;
#if defined(__AVX512F__)
  if constexpr (V::lanes == 8 && std::ranges::equal(Positions, tabulated<8>([](int i) {
                                                      return std::uint64_t(i);
                                                    }))) {
    return from_register<V>(_mm512_maskz_set1_epi64(static_cast<__mmask8>(bits), 1));
  }
#endif
  return shifted_by_lane(V::splat(bits), lane_constants<Positions>()) & V::splat(1);
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
