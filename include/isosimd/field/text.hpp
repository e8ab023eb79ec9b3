/// \file
/// Field elements to and from the text of Sage, PARI and Magma.
///
/// All of it takes variable time, and makes its values public. Keep secrets in bytes.
#pragma once

#include <isosimd/core/formula_error.hpp>
#include <isosimd/field/detail/element_writer.hpp>
#include <isosimd/field/detail/parser.hpp>
#include <isosimd/field/fp2_functions.hpp>

#include <concepts>
#include <iosfwd>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

namespace isosimd::inline ISOSIMD_TARGET {

/// One lane in decimal, as in "3*i + 2". `F::parse` reads it back.
template <Expression E>
[[nodiscard]] std::string to_string(E&& x, detail::Count lane = 0) {
  using F = detail::FieldOf<E>;
  return detail::lane_text<F>(std::forward<E>(x), detail::checked_lane(lane, F::lanes));
}

/// Prints every lane, as in "[3*i + 2, 0, i, 7]"; a field of one lane has no brackets. `F::parse`
/// reads it back.
template <class Traits, Expression E>
std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& stream, E&& x) {
  return stream << detail::all_lanes_text<detail::FieldOf<E>>(std::forward<E>(x)).c_str();
}

/// One lane of a `Masked` result, which is "none" if it is not valid, or of a value that
/// curve/text.hpp lists.
template <detail::WritableCompound T>
[[nodiscard]] std::string to_string(const T& value, detail::Count lane = 0) {
  return detail::Writer<T>::text(value, detail::checked_lane(lane, detail::Writer<T>::lanes));
}

/// Prints every lane of such a value, as for an element.
template <class Traits, detail::WritableCompound T>
std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& stream,
                                             const T& value) {
  return stream << detail::all_lanes_text(value).c_str();
}

/// base^exponent, for a public exponent whose text is known only at run time. The text is an
/// integer formula like that of `Prime`, in which p is the prime.
template <Expression E, std::convertible_to<std::string_view> Text>
  requires(!std::is_array_v<Text>)
Result<detail::FieldOf<E>, FormulaError> pow(E&& base, const Text& exponent) {
  using F = detail::FieldOf<E>;
  const detail::IntegerFormula formula(exponent, &detail::prime_as_integer<typename F::Prime>);
  if (formula.failed) return formula.error;
  if (formula.value.is_negative() && !detail::has_prime_modulus<F>()) {
    return FormulaError{FormulaError::Cause::not_invertible, 0};
  }
  return detail::big_power<F>(std::forward<E>(base), formula.value);
}

}  // namespace isosimd::inline ISOSIMD_TARGET
