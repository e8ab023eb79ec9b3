/// \file
/// Transposes a square matrix whose rows are registers, and whose entries are groups of lanes.
#pragma once

#include <isosimd/simd/detail/moves.hpp>

#include <cstddef>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Cuts x and y into runs of `Run` lanes, and interleaves their even runs, or their `Odd` ones.
template <int Run, bool Odd, class V>
ISOSIMD_INLINE inline V alternated(V x, V y) {
  constexpr auto sources = tabulated<V::lanes>(
      [](int i) { return i / Run % 2 * (V::lanes - Run) + i + (Odd ? Run : 0); });
  return shuffle_registers<sources>(x, y);
}

/// Swaps group j of row i with group i of row j. Each row is one register of `Side` groups.
template <int Distance = 1, class V, std::size_t Side>
ISOSIMD_INLINE inline void transpose_groups(V (&rows)[Side]) {
  if constexpr (Distance < int{Side}) {
    constexpr int run = Distance * V::lanes / int{Side};
    unrolled<0, Side>([&]<int I>() ISOSIMD_INLINE {
      if constexpr ((I & Distance) == 0) {
        const V even = alternated<run, false>(rows[I], rows[I + Distance]);
        rows[I + Distance] = alternated<run, true>(rows[I], rows[I + Distance]);
        rows[I] = even;
      }
    });
    transpose_groups<2 * Distance>(rows);
  }
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
