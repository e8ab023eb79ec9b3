/// \file
/// Exponents of more than 128 bits: a formula in a literal, or another library's integer.
#pragma once

#include <isosimd/detail/field/public_power.hpp>
#include <isosimd/detail/integer/formula.hpp>

#include <concepts>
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

/// A class like `boost::multiprecision::cpp_int`, for which no implicit conversion would be right.
template <class T>
concept ForeignInteger = std::is_class_v<T> && !std::is_convertible_v<T, std::uint64_t> &&
                         requires(typename Evaluated<T>::type n) {
                           n /= 2;
                           { n < 0 } -> std::convertible_to<bool>;
                           { n % 2 != 0 } -> std::convertible_to<bool>;
                         };

/// The little-endian bytes of |n|. Libraries round a negative quotient differently, so only even
/// numbers are halved.
template <class Integer>
std::vector<std::uint8_t> magnitude_bytes_vartime(Integer n) {
  const bool negative = n < 0;
  std::vector<std::uint8_t> bytes;
  for (unsigned bit = 0; n != 0; ++bit, n /= 2) {
    if (bit % 8 == 0) bytes.push_back(0);
    if (n % 2 == 0) continue;
    bytes.back() |= static_cast<std::uint8_t>(1U << bit % 8);
    negative ? ++n : --n;
  }
  return bytes;
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
