/// \file
/// Powers, inverses and square roots.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <isosimd/core/secret.hpp>
#include <isosimd/field/predicates.hpp>
#include <span>
#include <utility>

namespace isosimd::inline ISOSIMD_TARGET {
namespace detail {

/// base^exponent by sliding windows. Its time depends on the exponent alone.
template <class F, std::size_t N>
ISOSIMD_NOINLINE F public_power(const F& base, const Words<N>& exponent) {
  constexpr int window = 4;
  Workspace<std::array<F, std::size_t{1} << (window - 1)>> table;  // Too large for a small stack.
  auto& odd_powers = *table;
  odd_powers[0] = base;
  F result = square(base);
  for (std::size_t i = 1; i < odd_powers.size(); ++i) odd_powers[i] = odd_powers[i - 1] * result;

  result = F::one();
  for (int end = bit_length_vartime(exponent); end > 0;) {
    int begin = bit_field(exponent, end - 1, 1) == 0 ? end - 1 : std::max(0, end - window);
    while (begin < end - 1 && bit_field(exponent, begin, 1) == 0) ++begin;
    const std::uint64_t digit = bit_field(exponent, begin, end - begin);
    for (; end > begin; --end) result = square(result);
    if (digit != 0) result *= odd_powers[digit / 2];
  }
  return result;
}

/// (p - subtracted) / 2^shift, rounded down.
template <class P>
constexpr Residue<P> prime_exponent(std::uint64_t subtracted, int shift) {
  Residue<P> exponent = P::value;
  subtract_words(exponent, Residue<P>{subtracted});
  return shifted_right(exponent, shift);
}

/// The s of p - 1 = 2^s * odd.
template <class P>
constexpr int two_adicity() {
  int s = 1;
  while (bit_field(P::value, s, 1) == 0) ++s;
  return s;
}

/// Tonelli and Shanks with a fixed sequence of operations.
template <class F>
ISOSIMD_NOINLINE F square_root(const F& x) {
  using P = typename F::Prime;
  constexpr int s = two_adicity<P>();
  const F partial = public_power(x, prime_exponent<P>(1, s + 1));
  F root = partial * x;
  if constexpr (s > 1) {
    F generator = F::one();  // A non-square, found by a search that depends on p alone.
    while (declassify(is_square(generator)).any()) generator += F::one();
    generator = public_power(generator, prime_exponent<P>(1, s));

    F error = partial * root;  // root^2 = x * error, and the error's order divides 2^(order - 1).
    for (int order = s; order > 1; --order) {
      F sign = error;
      for (int i = 2; i < order; ++i) sign = square(sign);
      const auto corrects = ~equal(sign, F::one());
      conditional_assign(corrects, root, root * generator);
      generator = square(generator);
      conditional_assign(corrects, error, error * generator);
    }
  }
  return root;
}

}  // namespace detail

/// base^exponent, for a little-endian exponent that may be secret. 0^0 is 1.
template <Expression E>
[[nodiscard]] detail::FieldOf<E> pow(E&& base, std::span<const std::uint8_t> exponent) {
  using F = detail::FieldOf<E>;
  std::array<F, 4> powers{F::one(), F(std::forward<E>(base))};
  powers[2] = square(powers[1]);
  powers[3] = powers[2] * powers[1];

  F result = F::one();
  for (std::size_t pair = 4 * exponent.size(); pair-- > 0;) {
    const std::uint64_t digit = (std::uint64_t{exponent[pair / 4]} >> (pair % 4 * 2)) & 3;
    F factor = powers[0];
    for (std::size_t i = 1; i < powers.size(); ++i) {
      const std::uint64_t chosen = detail::equal_mask(digit, i);
      conditional_assign(F::Mask::from_words([&](std::size_t) { return chosen; }), factor,
                         powers[i]);
    }
    result = square(square(result)) * factor;
  }
  return result;
}

template <Expression E>
[[nodiscard]] detail::FieldOf<E> pow(E&& base, std::uint64_t exponent) {
  std::array<std::uint8_t, 8> bytes{};
  detail::words_to_bytes(bytes, detail::Words<1>{exponent});
  return pow(std::forward<E>(base), bytes);
}

/// 1 / x, and 0 in a lane that is 0.
template <detail::PrimeFieldExpression E>
[[nodiscard]] detail::FieldOf<E> inverse(E&& x) {
  using F = detail::FieldOf<E>;
  static constexpr auto exponent = detail::prime_exponent<typename F::Prime>(2, 0);
  return detail::public_power<F>(std::forward<E>(x), exponent);
}

/// A square root in each lane for which `is_square` holds, the same in every layout. The other
/// lanes get some value that is not a root.
template <detail::PrimeFieldExpression E>
[[nodiscard]] detail::FieldOf<E> sqrt(E&& x) {
  return detail::square_root<detail::FieldOf<E>>(std::forward<E>(x));
}

}  // namespace isosimd::inline ISOSIMD_TARGET
