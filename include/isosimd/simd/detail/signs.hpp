/// \file
/// Moves within one vector, and sums whose signs differ from lane to lane. All patterns are fixed
/// at compile time.
#pragma once

#include <isosimd/simd/detail/moves.hpp>

#include <array>
#include <cstddef>
#include <utility>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Like `rearranged`, but the lanes may also be doubles.
template <std::array Sources, class T, int Lanes>
ISOSIMD_INLINE inline Vector<T, Lanes> shuffled(Vector<T, Lanes> x, Vector<T, Lanes> y) {
  if constexpr (OneRegister<Lanes>) {
    // For integer lanes, g++ picks a slow shuffle across 128-bit blocks even where none is needed.
    return lanes_as<T>(shuffle_registers<Sources>(lanes_as<double>(x), lanes_as<double>(y)));
  } else {
    return lanes_as<T>(rearranged<Sources>(lanes_as<std::uint64_t>(x), lanes_as<std::uint64_t>(y)));
  }
}

/// Lane i is lane Sources[i] of x.
template <std::array Sources, class T, int Lanes>
ISOSIMD_INLINE inline Vector<T, Lanes> permuted(Vector<T, Lanes> x) {
  return shuffled<Sources>(x, x);
}

/// Lane i comes from `zero`, `plus` or `minus`, as Signs[i] is 0, 1 or -1.
template <std::array Signs, class V>
ISOSIMD_INLINE inline V by_sign(V zero, V plus, V minus) {
  constexpr auto first_for = [](int sign) {
    return tabulated<V::lanes>(
        [=](int i) { return Signs[static_cast<std::size_t>(i)] == sign ? i : V::lanes + i; });
  };
  return shuffled<first_for(0)>(zero, shuffled<first_for(1)>(plus, minus));
}

/// x + Signs[i] * y in lane i.
template <std::array Signs, class T, int Lanes>
ISOSIMD_INLINE inline Vector<T, Lanes> add_signed(Vector<T, Lanes> x, Vector<T, Lanes> y) {
  return by_sign<Signs>(x, x + y, x - y);
}

/// Signs[i] * y in lane i.
template <std::array Signs, class T, int Lanes>
ISOSIMD_INLINE inline Vector<T, Lanes> with_signs(Vector<T, Lanes> y) {
  const auto zero = Vector<T, Lanes>::splat(0);
  return by_sign<Signs>(zero, y, zero - y);
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
