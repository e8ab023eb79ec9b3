/// \file
/// The orders of points and the degrees of isogenies. They are public, and so is all that is
/// computed from them here.
#pragma once

#include <isosimd/detail/integer/residue.hpp>
#include <isosimd/field/expression.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>

namespace isosimd::inline ISOSIMD_TARGET {

/// prime^exponent.
struct PrimePower {
  std::uint32_t prime = 2;   ///< The base.
  std::size_t exponent = 1;  ///< How often it is a factor.
};

namespace detail {

/// The least prime that divides n, which is at least 2, or 0 if none below `limit` does.
constexpr std::uint64_t least_factor(std::uint64_t n, std::uint64_t limit) {
  for (std::uint64_t d = 2; d < limit && d <= n / d; d += 1 + d % 2) {
    if (n % d == 0) return d;
  }
  return n < limit ? n : 0;
}

constexpr bool is_prime_below(std::uint64_t n, std::uint64_t limit) {
  return n >= 2 && least_factor(n, limit) == n;
}

template <unsigned L>
constexpr PrimePower power_of(std::size_t exponent) {
  static_assert(is_prime_below(L, std::uint64_t{1} << 32), "L must be a prime");
  return {L, exponent};
}

/// 1 for Fp, and 2 for Fp2.
template <class F>
inline constexpr std::size_t extension_degree = HasBase<F> ? 2 : 1;

/// Holds the number of points of any curve over F.
template <class F>
using Natural = Words<extension_degree<F> * F::Prime::value.size() + 1>;

/// Calls take(factor) with words whose product is the power, until it returns false.
template <class Take>
bool in_words(PrimePower power, Take take) {
  for (std::size_t left = power.exponent; left > 0;) {
    std::uint64_t factor = 1;
    for (; left > 0 && (DoubleWord{factor} * power.prime) >> 64 == 0; --left) factor *= power.prime;
    if (!take(factor)) return false;
  }
  return true;
}

/// The power, or nothing if it is too large for a `Natural`, and so for the order of a point.
template <class F>
std::optional<Natural<F>> value_of(PrimePower power) {
  Natural<F> value{1};
  if (!in_words(power, [&](std::uint64_t factor) { return scale_words(value, factor) == 0; })) {
    return std::nullopt;
  }
  return value;
}

/// n / power, or nothing if that leaves a remainder. n must not be zero.
template <std::size_t N>
std::optional<Words<N>> cofactor_of(Words<N> n, PrimePower power) {
  const bool divides = in_words(power, [&](std::uint64_t divisor) {
    DoubleWord remainder = 0;
    for (std::size_t i = N; i-- > 0; remainder %= divisor) {
      remainder = remainder << 64 | n[i];
      n[i] = static_cast<std::uint64_t>(remainder / divisor);
    }
    return remainder == 0;
  });
  if (!divides) return std::nullopt;
  return n;
}

/// The number of F's elements, less one.
template <class F>
Natural<F> unit_count() {
  const auto p = resized<Natural<F>{}.size()>(F::Prime::value);
  Natural<F> count = p;
  if constexpr (extension_degree<F> == 2) {
    count = {};
    for (int bit = F::Prime::bits; bit-- > 0;) {
      scale_words(count, 2);
      if (bit_field(p, bit, 1) == 1) add_words(count, p);
    }
  }
  subtract_words(count, {1});
  return count;
}

}  // namespace detail
}  // namespace isosimd::inline ISOSIMD_TARGET
