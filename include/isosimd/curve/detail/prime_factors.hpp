/// \file
/// Trial division, and prime powers as products of words. All of these numbers are public.
#pragma once

#include <isosimd/core/detail/integer/residue.hpp>
#include <isosimd/curve/prime_power.hpp>
#include <isosimd/field/expression.hpp>

#include <cstddef>
#include <cstdint>
#include <span>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The powers of distinct primes, in ascending order and with positive exponents.
using PrimeFactors = std::span<const PrimePower>;

constexpr bool is_prime(std::uint32_t n) {
  for (std::uint32_t d = 2; d <= n / d; d += 1 + d % 2) {
    if (n % d == 0) return false;
  }
  return n >= 2;
}

template <unsigned L>
constexpr PrimePower power_of(std::size_t exponent) {
  static_assert(is_prime(L), "L must be a prime");
  return {L, exponent};
}

/// 1 for Fp, and 2 for Fp2.
template <class F>
inline constexpr std::size_t extension_degree = HasBase<F> ? 2 : 1;

/// Splits the power into factors that each fit in a word, and calls take(factor) for each.
template <class Take>
void for_each_word_factor(PrimePower power, Take take) {
  for (std::size_t left = power.exponent; left > 0;) {
    std::uint64_t factor = 1;
    for (; left > 0 && (DoubleWord{factor} * power.prime) >> 64 == 0; --left) factor *= power.prime;
    take(factor);
  }
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
