/// \file
/// How many items a group needs to be faster than single calls.
#pragma once

#include <isosimd/field/fp.hpp>

#include <algorithm>
#include <cstddef>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The time of one group, in tenths of a single call. `./dev bench report nike` measures both. The
/// ratio depends on the lanes and on the prime's length, but hardly on the multiplier.
constexpr std::size_t group_cost(std::size_t lanes, int prime_bits) {
  constexpr std::size_t four_lanes[]{30, 34, 33};
  constexpr std::size_t eight_lanes[]{41, 50, 58};
  const std::size_t size = prime_bits < 900 ? 0 : prime_bits < 1536 ? 1 : 2;
  return std::min(lanes < 8 ? four_lanes[size] : eight_lanes[size], 10 * lanes);
}

/// The fewest items that the lanes of F compute as fast as single calls would.
template <class F>
inline constexpr std::size_t fewest_items = (group_cost(F::lanes, F::Prime::bits) + 9) / 10;

/// A single call over Fp2 keeps its ways busier than an action does, so a group needs one more
/// item. That was measured for SQIsign on AVX2 and IFMA.
template <HasBase F>
inline constexpr std::size_t fewest_items<F> =
    std::min(fewest_items<typename F::Base> + 1, F::lanes);

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
