/// \file
/// Transposition of registers by groups of lanes.
#pragma once

#include <isosimd/detail/simd/generic/vector.hpp>

#include <cstddef>
#include <utility>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The even runs of `Run` lanes, or the `Odd` ones, from x and y in turn.
template <int Run, bool Odd, class V>
ISOSIMD_INLINE inline V alternated(V x, V y) {
  return [&]<int... I>(std::integer_sequence<int, I...>) ISOSIMD_INLINE {
    return V{__builtin_shufflevector(x.data, y.data,
                                     (I / Run % 2 * (V::lanes - Run) + I + (Odd ? Run : 0))...)};
  }(std::make_integer_sequence<int, V::lanes>{});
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
