/// \file
/// Exponents of more than 128 bits: a formula in a literal, or an integer of Boost.Multiprecision.
/// Boost's functions are found by argument-dependent lookup, so the fields need not include it.
#pragma once

#include <isosimd/core/detail/integer/formula.hpp>
#include <isosimd/field/detail/public_power.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <vector>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// What p stands for in a formula.
template <class P>
inline constexpr BigInteger prime_as_integer{P::value};

/// A negative power is that of the inverse. The time depends on the exponent alone.
template <class F>
ISOSIMD_NOINLINE F big_power(const F& base, const BigInteger& exponent) {
  return public_power(exponent.is_negative() ? inverse(base) : base, exponent.magnitude());
}

/// No constant expression may call it, so its name becomes the compiler's message.
void the_exponent_must_be_an_integer_formula_of_numbers_and_p();

/// A string literal that the compiler has read as an integer.
template <class P>
struct ExponentLiteral {
  BigInteger value;

  template <std::size_t Size>
  // NOLINTNEXTLINE(google-explicit-constructor): written as a string literal.
  consteval ExponentLiteral(const char (&text)[Size]) {
    const IntegerFormula formula({text, Size - 1}, &prime_as_integer<P>);
    if (formula.failed) the_exponent_must_be_an_integer_formula_of_numbers_and_p();
    value = formula.value;
  }
};

/// The type that holds the value of T, which may be one of Boost's expression templates.
template <class T>
struct Evaluated : std::type_identity<T> {};

template <class T>
  requires requires { typename T::result_type; }
struct Evaluated<T> : std::type_identity<typename T::result_type> {};

/// An integer of Boost.Multiprecision with any backend, such as `cpp_int` or `mpz_int`.
template <class T>
concept BoostInteger = requires(const typename Evaluated<T>::type& n) {
  n.backend();
  msb(n);
};

/// The little-endian bytes of |n|.
template <BoostInteger Integer>
std::vector<std::uint8_t> magnitude_bytes_vartime(const Integer& n) {
  if (n == 0) return {};
  const Integer magnitude = abs(n);
  const auto highest = static_cast<unsigned>(msb(magnitude));
  std::vector<std::uint8_t> bytes(highest / 8 + 1);
  for (unsigned bit = 0; bit <= highest; ++bit) {
    if (bit_test(magnitude, bit)) bytes[bit / 8] |= static_cast<std::uint8_t>(1U << bit % 8);
  }
  return bytes;
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
