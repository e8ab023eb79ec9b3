/// \file
/// Field elements to and from the text of Sage, PARI and Magma.
///
/// All of it takes variable time, and makes its values public. Keep secrets in bytes.
#pragma once

#include <isosimd/core/formula_error.hpp>
#include <isosimd/detail/field/element_reader.hpp>
#include <isosimd/detail/field/element_writer.hpp>
#include <isosimd/field/fp2_functions.hpp>

#include <concepts>
#include <cstddef>
#include <iosfwd>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

namespace isosimd::inline ISOSIMD_TARGET {
namespace detail {

/// Reads in scalar code, whose elements are small enough to nest on the stack.
template <Field F>
struct Parser<F> {
  using ScalarBase = Fp<typename F::Prime, Lanes<1>>;
  using Scalar = std::conditional_t<HasBase<F>, Fp2<ScalarBase>, ScalarBase>;

  static Result<F, FormulaError> parse(std::string_view text, std::string_view generator) {
    Scanner scanner(text);
    ElementReader<Scalar> reader(scanner, generator);
    const auto read_value = [&] {
      Scalar value;
      reader.read_sum(value);
      return F::broadcast(value);
    };
    skip_label(scanner);
    const std::size_t start = scanner.next_token();
    const bool is_list = scanner.accept("[");
    F x = read_value();
    if (is_list) {
      std::size_t count = 1;
      while (scanner.accept(",") && ++count <= F::lanes) x.set_lane(count - 1, read_value());
      if (count <= F::lanes) scanner.expect_within(start, "]");
      if (count != F::lanes) scanner.fail(FormulaError::Cause::wrong_lane_count, start);
    }
    scanner.expect_end();
    if (scanner.failed()) return scanner.error();
    return x;
  }

  /// PARI puts a label such as `%12 =` before each result.
  static void skip_label(Scanner& scanner) {
    const std::size_t start = scanner.next_token();
    BigInteger number;
    if (!(scanner.accept("%") && scanner.accept_number(number) && scanner.accept("="))) {
      scanner.return_to(start);
    }
  }
};

}  // namespace detail

/// One lane in decimal, as in "3*i + 2". `F::parse` reads it back.
template <Expression E>
[[nodiscard]] std::string to_string(E&& x, std::size_t lane = 0) {
  using F = detail::FieldOf<E>;
  return detail::lane_text<F>(std::forward<E>(x), detail::checked_lane(lane, F::lanes));
}

/// Prints every lane, as in "[3*i + 2, 0, i, 7]"; a field of one lane has no brackets. `F::parse`
/// reads it back.
template <class Traits, Expression E>
std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& stream, E&& x) {
  return stream << detail::all_lanes_text<detail::FieldOf<E>>(std::forward<E>(x)).c_str();
}

/// base^exponent, for a public exponent whose text is known only at run time. It is an integer
/// formula, as for a literal.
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
