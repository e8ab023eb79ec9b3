/// \file
/// Powers, inverses and square roots.
#pragma once

#include <isosimd/core/secret.hpp>
#include <isosimd/detail/field/big_exponent.hpp>
#include <isosimd/detail/field/primality.hpp>
#include <isosimd/detail/field/public_power.hpp>
#include <isosimd/field/predicates.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <utility>

namespace isosimd::inline ISOSIMD_TARGET {
namespace detail {

/// Tonelli and Shanks with a fixed sequence of operations.
template <class F>
ISOSIMD_NOINLINE F square_root(const F& x) {
  using P = typename F::Prime;
  require_prime_modulus<F>();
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

/// The same for an unsigned integer.
template <Expression E>
[[nodiscard]] detail::FieldOf<E> pow(E&& base, std::uint64_t exponent) {
  std::array<std::uint8_t, 8> bytes{};
  detail::words_to_bytes(bytes, detail::Words<1>{exponent});
  return pow(std::forward<E>(base), bytes);
}

namespace detail {

template <class F>
F signed_power(F base, const AnyInteger& exponent, std::size_t size) {
  if (has_prime_modulus<F>()) {
    conditional_assign(F::Mask::from_words([&](std::size_t) { return exponent.negative; }), base,
                       inverse(base));
  } else if (declassify(exponent.negative) != 0) {
    refuse_composite_modulus();
  }
  std::array<std::uint8_t, 16> bytes{};
  words_to_bytes(bytes, exponent.magnitude);
  return pow(base, std::span(bytes).first(size));
}

}  // namespace detail

/// The same for any other integer. A negative power is that of the inverse. The sign may be secret
/// too, so this costs an inversion unless the exponent is a constant that is not negative.
template <Expression E, class Integer>
  requires(!std::is_class_v<Integer> && std::is_convertible_v<Integer, std::uint64_t> &&
           !(std::is_unsigned_v<Integer> && sizeof(Integer) <= 8))
[[nodiscard]] ISOSIMD_INLINE inline detail::FieldOf<E> pow(E&& base, Integer exponent) {
  if constexpr (std::is_integral_v<Integer> && sizeof(Integer) <= 8) {
    if (__builtin_constant_p(exponent) && exponent >= 0) {
      return pow(std::forward<E>(base), static_cast<std::uint64_t>(exponent));
    }
  }
  return detail::signed_power<detail::FieldOf<E>>(std::forward<E>(base), exponent,
                                                  sizeof(exponent + 0) > 8 ? 16 : 8);
}

/// The same for a class that stands for an integer, such as an atomic.
template <Expression E, class Integer>
  requires(std::is_class_v<std::remove_reference_t<Integer>> &&
           std::is_convertible_v<Integer, std::uint64_t>)
[[nodiscard]] detail::FieldOf<E> pow(E&& base, Integer&& exponent) {
  return pow(std::forward<E>(base), exponent + 0);
}

/// The same for a public exponent in a string literal, which the compiler reads: a formula as for
/// `Prime`, in which p is the prime. So `pow(x, "(p+1)/4")`. The time depends on the exponent
/// alone.
template <Expression E>
[[nodiscard]] detail::FieldOf<E> pow(
    E&& base, const detail::ExponentLiteral<typename detail::FieldOf<E>::Prime>& exponent) {
  return detail::big_power<detail::FieldOf<E>>(std::forward<E>(base), exponent.value);
}

/// The same for a public integer of any length, such as Boost's `cpp_int` or an expression of
/// those. The time depends on the exponent alone.
template <Expression E, detail::ForeignInteger Integer>
[[nodiscard]] detail::FieldOf<E> pow(E&& base, const Integer& exponent) {
  const typename detail::Evaluated<Integer>::type value = exponent;
  const detail::FieldOf<E> x = std::forward<E>(base);
  const auto bytes = detail::magnitude_bytes_vartime(value);
  return pow(value < 0 ? inverse(x) : x, std::span<const std::uint8_t>(bytes));
}

/// 1 / x, and 0 in a lane that is 0.
template <detail::PrimeFieldExpression E>
[[nodiscard]] detail::FieldOf<E> inverse(E&& x) {
  using F = detail::FieldOf<E>;
  detail::require_prime_modulus<F>();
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
