/// \file
/// The odd primes of p + 1, for p = 2^k * l1 * ... * ln - 1, each with a shortest addition chain.
#pragma once

#include <isosimd/core/detail/integer/factorisation.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// An odd prime, and a differential addition chain for it. The chain starts at (a, b, a + b) =
/// (1, 2, 3). Step i goes on to (b, a + b, a + 2b) if bit i of `keeps_older` is clear, and to
/// (a, a + b, 2a + b) if it is set.
struct SmallPrime {
  std::uint32_t value = 3;
  std::uint32_t keeps_older = 0;
  int steps = 0;
};

/// Tries each possible last pair (a, b), traces it back to (1, 2), and keeps the shortest addition
/// chain. It is not constexpr, since compilers would spend seconds on evaluating it.
inline SmallPrime with_shortest_chain(std::uint32_t prime) {
  SmallPrime best{prime, 0, 32};
  for (std::uint32_t last = prime / 2; last > 0; --last) {
    SmallPrime chain{prime, 0, 0};
    std::uint32_t a = last;
    std::uint32_t b = prime - last;
    for (; b > 2 && chain.steps < best.steps; ++chain.steps) {
      b -= a;
      chain.keeps_older = 2 * chain.keeps_older + (a < b ? 1 : 0);
      if (a > b) std::swap(a, b);
    }
    if (chain.steps < best.steps) best = chain;
  }
  return best;
}

template <class P>
struct SmallPrimes {
  static constexpr Factorisation<P> factorisation = factorised<P>();
  static constexpr int twos = low_ones<P>;  ///< k
  static_assert(twos >= 2 && factorisation.complete() && !factorisation.repeats &&
                    factorisation.count > 0 && P::bits > 8,
                "the prime must be 2^k * (distinct odd primes below 65536) - 1 with k >= 2, and "
                "above 256");
  static constexpr std::size_t count = factorisation.count;

  /// In ascending order. The addition chains are found on first use.
  static std::span<const SmallPrime, count> all() {
    static const auto primes = [] {
      std::array<SmallPrime, count> found;
      for (std::size_t i = 0; i < count; ++i)
        found[i] = with_shortest_chain(factorisation.factors[i]);
      return found;
    }();
    return primes;
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
