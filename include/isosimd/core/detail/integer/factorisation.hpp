/// \file
/// The odd factors of p + 1, by trial division at compile time.
#pragma once

#include <isosimd/core/detail/integer/residue.hpp>

#include <cstddef>
#include <cstdint>

namespace isosimd::inline ISOSIMD_TARGET::detail {

inline constexpr std::uint32_t factor_limit = 1 << 16;

template <class P>
struct Factorisation {
  std::uint64_t rest[P::value.size()]{};  ///< the cofactor that is not yet factored
  std::size_t size = P::value.size();     ///< the words of `rest` in use
  std::uint16_t factors[std::size_t{P::bits}]{};
  std::size_t count = 0;
  bool repeats = false;  ///< some factor divides p + 1 twice

  [[nodiscard]] constexpr bool complete() const { return size == 1 && rest[0] == 1; }

  /// Tries the odd numbers in [first, last). Smaller factors have been divided out, so a candidate
  /// that divides `rest` is prime.
  constexpr void try_candidates(std::uint32_t first, std::uint32_t last) {
    for (std::uint32_t candidate = first; candidate < last && !complete(); candidate += 2) {
      if (size == 1 && rest[0] < factor_limit && rest[0] < candidate * candidate) {
        candidate = static_cast<std::uint32_t>(rest[0]);  // What is left is prime.
      }
      if (!divides(candidate)) continue;
      factors[count++] = static_cast<std::uint16_t>(candidate);
      DoubleWord remainder = 0;
      for (std::size_t i = size; i-- > 0; remainder %= candidate) {
        remainder = remainder << 64 | rest[i];
        rest[i] = static_cast<std::uint64_t>(remainder / candidate);
      }
      while (size > 1 && rest[size - 1] == 0) --size;
      repeats = repeats || divides(candidate);
    }
  }

  [[nodiscard]] constexpr bool divides(std::uint32_t candidate) const {
    DoubleWord remainder = 0;
    for (std::size_t i = size; i-- > 0;) remainder = (remainder << 64 | rest[i]) % candidate;
    return remainder == 0;
  }
};

/// Each block of candidates is tried in a variable of its own, because compilers limit the steps of
/// one constant expression.
inline constexpr std::uint32_t trial_block = 1024;

template <class P, std::uint32_t Below>
inline constexpr Factorisation<P> factored_below = [] {
  Factorisation<P> state = factored_below<P, Below - trial_block>;
  state.try_candidates(Below == trial_block ? 3 : Below - trial_block + 1, Below);
  return state;
}();

template <class P>
inline constexpr Factorisation<P> factored_below<P, 0> = [] {
  Factorisation<P> state;
  const auto odd_part = shifted_right(prime_successor<P>, low_ones<P>);
  for (std::size_t i = 0; i < state.size; ++i) state.rest[i] = odd_part[i];
  while (state.size > 1 && state.rest[state.size - 1] == 0) --state.size;
  return state;
}();

/// Factors the odd part of p + 1. It stops at `factor_limit`, or once a factor repeats.
template <class P, std::uint32_t Below = trial_block>
constexpr Factorisation<P> factorised() {
  constexpr const Factorisation<P>& state = factored_below<P, Below>;
  if constexpr (state.complete() || state.repeats || Below == factor_limit) {
    return state;
  } else {
    return factorised<P, Below + trial_block>();
  }
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
