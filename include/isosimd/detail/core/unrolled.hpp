/// \file
/// Loops that are unrolled at compile time.
#pragma once

#include <isosimd/detail/core/config.hpp>

#include <utility>

namespace isosimd::inline ISOSIMD_TARGET::detail {

template <int Begin, class Body, int... Offsets>
ISOSIMD_INLINE inline constexpr void call_with_each([[maybe_unused]] Body& body,
                                                    std::integer_sequence<int, Offsets...>) {
  (body.template operator()<Begin + Offsets>(), ...);
}

/// Calls body<I>() for I in [Begin, End). Unlike an unrolled loop, this fixes the indices early
/// enough for GCC to keep an indexed array in registers.
template <int Begin, int End, class Body>
ISOSIMD_INLINE inline constexpr void unrolled(Body&& body) {
  call_with_each<Begin>(body, std::make_integer_sequence<int, (End > Begin ? End - Begin : 0)>{});
}

/// Calls body(i) for i in [Begin, End): in line if `Unroll`, and else in a loop that stays one.
template <int Begin, int End, bool Unroll, class Body>
ISOSIMD_INLINE inline void for_each_index(Body body) {
  if constexpr (Unroll) {
    unrolled<Begin, End>([&]<int I>() ISOSIMD_INLINE { body(I); });
  } else {
#pragma GCC unroll 1
    for (int i = Begin; i < End; ++i) body(i);
  }
}

/// The size of the next block when `remaining` items go evenly into blocks of at most `limit`.
constexpr int even_block_size(int remaining, int limit) {
  const int blocks = (remaining + limit - 1) / limit;
  return (remaining + blocks - 1) / blocks;
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
