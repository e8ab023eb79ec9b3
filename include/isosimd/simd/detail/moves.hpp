/// \file
/// Moves between lanes, and between lanes and the bits of a word, by patterns fixed at compile
/// time.
#pragma once

#include <isosimd/simd/detail/lanes.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The array {entry(0), ..., entry(Size - 1)}.
template <int Size, class Entry>
constexpr auto tabulated(Entry entry) {
  std::array<decltype(entry(0)), std::size_t{Size}> table{};
  for (int i = 0; i < Size; ++i) table[static_cast<std::size_t>(i)] = entry(i);
  return table;
}

/// The vector whose lanes are the words of `Table`.
template <std::array Table>
ISOSIMD_INLINE inline auto lane_constants() {
  static constexpr auto table = Table;
  return IntegerVector<int{Table.size()}>::load(table.data());
}

/// Lane i is lane Sources[i] of the registers x and y laid end to end. xsimd's `shuffle` cannot be
/// used: on AVX2, version 14.2 answers the pattern {0, 4, 2, 6} with the lanes {0, 4, 1, 5}.
template <std::array Sources, class V>
ISOSIMD_INLINE inline V shuffle_registers(V x, V y) {
  return [&]<std::size_t... I>(std::index_sequence<I...>) ISOSIMD_INLINE {
    return from_register<V>(__builtin_shufflevector(x.builtin(), y.builtin(), Sources[I]...));
  }(std::make_index_sequence<Sources.size()>{});
}

/// `rearranged` for vectors of several registers. Only layouts wider than the CPU need it.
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
    return shuffle_registers<Sources>(x, y);
  }
}

/// Lane i is pattern[i % Period].
template <int Lanes, std::size_t Period>
ISOSIMD_INLINE inline IntegerVector<Lanes> repeated(const std::uint64_t (&pattern)[Period]) {
  typename IntegerVector<Lanes>::Slot slot;
  for (std::size_t i = 0; i < std::size_t{Lanes}; ++i) slot.lane[i] = pattern[i % Period];
  return slot;
}

/// The indices that make a byte shuffle compute `gathered_bytes`, if the source lanes lie `Stride`
/// bytes apart. On Arm and on x86, the index 255 gives a zero byte.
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

/// Bit i is set if lane i of `mask` is all ones, and clear if it is zero. AVX-512 and SVE have
/// overloads. On SVE, xsimd's `mask()` would branch on each lane.
template <int Lanes>
ISOSIMD_INLINE inline std::uint64_t bits_of_lanes(IntegerVector<Lanes> mask) {
  using V = IntegerVector<Lanes>;
  if constexpr (V::parts > 1) {
    return bits_of_lanes(mask.low) | bits_of_lanes(mask.high) << V::Low::lanes;
  } else if constexpr (Lanes == 1) {
    return mask.reg.data & 1;
  } else {
    static_assert(!UsesArchitecture<Lanes, xsimd::avx512f, xsimd::sve>, "include simd.hpp");
    return typename Register<std::uint64_t, Lanes>::batch_bool_type(mask.reg.data).mask();
  }
}

/// Lane i is bit positions[i] of `bits`.
template <int Lanes>
ISOSIMD_INLINE inline IntegerVector<Lanes> bits_at(std::uint64_t bits,
                                                   IntegerVector<Lanes> positions) {
  return shifted_by_lane(IntegerVector<Lanes>::splat(bits), positions) &
         IntegerVector<Lanes>::splat(1);
}

/// Lane i is bit i of `bits`, which may be secret. xsimd's `from_mask` indexes a table with them.
template <int Lanes>
ISOSIMD_INLINE inline IntegerVector<Lanes> lanes_of_bits(std::uint64_t bits) {
  return bits_at(bits, lane_constants<tabulated<Lanes>([](int i) { return std::uint64_t(i); })>());
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
