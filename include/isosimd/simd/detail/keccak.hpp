/// \file
/// The permutation Keccak-f[1600] of FIPS 202, on one state or on one state per vector lane.
#pragma once

#include <isosimd/core/detail/config.hpp>
#include <isosimd/simd/detail/simd.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace isosimd::inline ISOSIMD_TARGET::detail::keccak {

/// The word at (x, y) has the index x + 5y.
inline constexpr std::size_t state_words = 25;

/// The constants of step iota, from the shift register of FIPS 202, Algorithm 5.
inline constexpr auto round_constants = [] {
  std::array<std::uint64_t, 24> constants{};
  unsigned shift_register = 1;
  for (auto& constant : constants) {
    for (unsigned j = 0; j < 7; ++j) {
      constant |= std::uint64_t{shift_register & 1U} << ((1U << j) - 1);
      shift_register = (shift_register << 1) ^ ((shift_register >> 7) * 0x171);
    }
  }
  return constants;
}();

/// Steps rho and pi: which word lands in a place, and by how much it is rotated.
struct Move {
  std::size_t source = 0;
  int rotation = 0;
};

/// FIPS 202, Algorithms 2 and 3, which follow the same walk over the words.
inline constexpr auto moves = [] {
  std::array<Move, state_words> table{};
  std::size_t x = 1;
  std::size_t y = 0;
  for (int t = 0; t < 24; ++t) {
    const std::size_t from = x + 5 * y;
    x = std::exchange(y, (2 * x + 3 * y) % 5);
    table[x + 5 * y] = {from, (t + 1) * (t + 2) / 2 % 64};
  }
  return table;
}();

template <std::size_t I>
inline constexpr std::size_t source = moves[I].source;

template <int Bits, class Word>
ISOSIMD_INLINE inline Word rotated(const Word& word) {
  if constexpr (Bits == 0) {
    return word;
  } else {
    return word << Bits | word >> (64 - Bits);
  }
}

/// One round. The index packs unroll it, so that every index and rotation is a constant.
template <class Word, std::size_t... X, std::size_t... I>
ISOSIMD_INLINE inline void round(Word (&a)[state_words], std::uint64_t constant,
                                 std::index_sequence<X...> /*columns*/,
                                 std::index_sequence<I...> /*words*/) {
  const Word parity[]{(a[X] ^ a[X + 5] ^ a[X + 10] ^ a[X + 15] ^ a[X + 20])...};
  const Word theta[]{(parity[(X + 4) % 5] ^ rotated<1>(parity[(X + 1) % 5]))...};
  const Word b[]{rotated<moves[I].rotation>(a[source<I>] ^ theta[source<I> % 5])...};
  ((a[I] = b[I] ^ (~b[I / 5 * 5 + (I + 1) % 5] & b[I / 5 * 5 + (I + 2) % 5])), ...);
  a[0] ^= constant;
}

/// One state in each lane. The words are builtin vectors: at -O0, xsimd's forced inlining would
/// give a round more stack than the sponge wipes.
template <int Lanes>
struct State {
  typename IntegerVector<Lanes>::Builtin words[state_words];
};

template <int Lanes>
ISOSIMD_NOINLINE void permute(State<Lanes>& state) {
  for (const std::uint64_t constant : round_constants) {
    round(state.words, constant, std::make_index_sequence<5>(),
          std::make_index_sequence<state_words>());
  }
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail::keccak
