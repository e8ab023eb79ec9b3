/// \file
/// Loops that are unrolled at compile time.
#pragma once

#include <isosimd/core/detail/config.hpp>

#include <utility>

namespace isosimd::inline ISOSIMD_TARGET::detail {

template <int Begin, class Offsets>
struct Unrolled;

template <int Begin, int... Offsets>
struct Unrolled<Begin, std::integer_sequence<int, Offsets...>> {
  template <class Body>
  ISOSIMD_INLINE constexpr void operator()([[maybe_unused]] Body&& body) const {
    (body.template operator()<Begin + Offsets>(), ...);
  }
};

/// Calls body<I>() for I in [Begin, End). Unlike a loop that the optimiser unrolls, this makes the
/// indices constant early enough for GCC to keep an indexed array in registers. It is an object
/// because a function would need a helper function to expand the indices, and each level of
/// inlining makes GCC copy the whole body again.
template <int Begin, int End>
inline constexpr Unrolled<Begin, std::make_integer_sequence<int, (End > Begin ? End - Begin : 0)>>
    unrolled;

/// Calls body(i) for i in [Begin, End): unrolled if `Unroll`, and otherwise in a real loop.
template <int Begin, int End, bool Unroll, class Body>
ISOSIMD_INLINE inline void for_each_index(Body body) {
  if constexpr (Unroll) {
    unrolled<Begin, End>([&]<int I>() ISOSIMD_INLINE { body(I); });
  } else {
#pragma GCC unroll 1
    for (int i = Begin; i < End; ++i) body(i);
  }
}

/// The size of the next block, when `remaining` items are cut into the fewest blocks of at most
/// `limit` items, and those blocks are as equal as possible.
constexpr int even_block_size(int remaining, int limit) {
  const int blocks = (remaining + limit - 1) / limit;
  return (remaining + blocks - 1) / blocks;
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
