/// \file
/// Moves between lanes, and between lanes and the bits of a word, by patterns fixed at compile
/// time.
#pragma once

#include <isosimd/detail/simd/generic/lanes.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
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

/// Lane i is pattern[i % Period].
template <int Lanes, std::size_t Period>
ISOSIMD_INLINE inline IntegerVector<Lanes> repeated(const std::uint64_t (&pattern)[Period]) {
  typename IntegerVector<Lanes>::Slot slot;
  for (std::size_t i = 0; i < std::size_t{Lanes}; ++i) slot.lane[i] = pattern[i % Period];
  return slot;
}

/// The indices with which a table lookup does `gathered_bytes`, for lanes `Stride` bytes apart.
/// Lookups on Arm and x86 both give zero for the index 255.
template <std::array Sources, int Stride>
inline constexpr auto lookup_indices = tabulated<int{Sources.size()} / 8>([](int lane) {
  std::uint64_t word = 0;
  for (int j = 8 * lane + 7; j >= 8 * lane; --j) {
    const int source = Sources[static_cast<std::size_t>(j)];
    word = word << 8 | static_cast<std::uint64_t>(source < 0 ? 255 : Stride * source);
  }
  return word;
});

/// Byte j of the result is lane Sources[j] of x, or zero for a negative index. x's lanes must be
/// below 256.
template <std::array Sources, int Lanes>
ISOSIMD_INLINE inline IntegerVector<Lanes> gathered_bytes(IntegerVector<Lanes> x) {
  using V = IntegerVector<Lanes>;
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
  } else if constexpr (Lanes == 2) {
    return (mask.data[0] & 1) | (mask.data[1] & 2);
  } else {
    return mask.data & 1;
  }
}

/// Lane i is bit positions[i] of `bits`.
template <int Lanes>
ISOSIMD_INLINE inline IntegerVector<Lanes> bits_at(std::uint64_t bits,
                                                   IntegerVector<Lanes> positions) {
  return shifted_by_lane(IntegerVector<Lanes>::splat(bits), positions) &
         IntegerVector<Lanes>::splat(1);
}

/// Lane i is bit i of `bits`.
template <int Lanes>
ISOSIMD_INLINE inline IntegerVector<Lanes> lanes_of_bits(std::uint64_t bits) {
  return bits_at(bits, lane_constants<tabulated<Lanes>([](int i) { return std::uint64_t(i); })>());
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
