/// \file
/// Why a formula could not be read.
#pragma once

#include <isosimd/core/result.hpp>

#include <cstddef>
#include <cstdint>
#include <string>

namespace isosimd::inline ISOSIMD_TARGET {

/// Why a text could not be read as a formula, and where the fault is.
struct FormulaError {
  /// The kinds of fault.
  enum class Cause : std::uint8_t {
    bad_character,     ///< A character that is not allowed at this position.
    not_ascii,         ///< A typographic character, such as a raised digit.
    too_short,         ///< The text ends where a number is expected.
    open_bracket,      ///< The text ends before this bracket is closed.
    missing_operator,  ///< Two operands in a row, as in `3i` or in a number that a line break cuts.
    decimal_point,     ///< A real number, or one that `...` cuts short.
    several_values,    ///< A comma or a colon outside a list of the lanes.
    assignment,        ///< An `=`, as in a pasted statement.
    wrong_lane_count,  ///< A list in square brackets without exactly one value for each lane.
    unknown_name,      ///< A name that is not defined for this field.
    wrong_modulus,     ///< A `Mod(...)` of another field.
    not_invertible,    ///< A division by zero, or modulo a composite.
    not_an_integer,    ///< A fraction where an integer is expected.
    too_large,         ///< An integer of more than 16384 bits.
    too_long,          ///< More than 65536 characters.
    too_deep,          ///< More than 20 levels of brackets and exponents.
    too_costly,        ///< More than 256 powers and quotients, or 65536 bits of exponents.
    unknown_modulus,   ///< An element of Sage's or Magma's default field, given no modulus.
    bad_modulus,       ///< The modulus that `parse` was given is no irreducible quadratic.
    out_of_range,      ///< For `Integers`, a value that is negative or has too many bits.
  };
  Cause cause;           ///< What is wrong.
  std::size_t position;  ///< The offset of the offending byte in the text, from zero.

  /// Converts to the error of a plain `Result<T>`, which keeps neither cause nor position.
  // NOLINTNEXTLINE(google-explicit-constructor): it is such an error, with details.
  constexpr operator Error() const noexcept { return Error::malformed_text; }

  /// Compares cause and position.
  friend bool operator==(const FormulaError&, const FormulaError&) = default;
};

/// A sentence that names the position and the cause, and quotes nothing of the text.
[[nodiscard]] inline std::string describe(const FormulaError& error) {
  static constexpr const char* causes[]{
      "has an unexpected character",
      "has a character that is not ASCII: write formulas with + - * / and ^",
      "ends where a number is due",
      "opens a bracket that it never closes",
      "lacks an operator: write 3*i for 3i, and keep a number on one line",
      "has a decimal point or an ellipsis: write integers, and in full",
      "goes on to another value: give one, without separators in its digits",
      "has an equals sign: give the value alone",
      "has a list that does not hold one value for each lane",
      ("has an unknown name: only Fp2 has a generator, and parse needs its name and its field's "
       "modulus, as in parse(text, \"z\", \"x^2 + 430*x + 7\")"),
      "has the modulus of another field: if that is a polynomial, pass it to parse too",
      "divides by zero, or modulo a composite",
      "has a fraction where an integer is due",
      "has an integer of more than 16384 bits",
      "passes the limit of 65536 characters",
      "passes the limit of 20 levels of brackets and exponents",
      "passes the limit of 256 powers and quotients, or of 65536 bits in all exponents",
      ("looks like Sage's or Magma's default field, whose generator is no root of -1: give parse "
       "its name and its field's modulus, as in parse(text, \"z2\", \"x^2 + 430*x + 7\")"),
      "comes with a modulus that is no irreducible quadratic in one name, such as x^2 + 1",
      "has an integer that is negative, or has more bits than an element of the field",
  };
  static_assert(sizeof causes / sizeof *causes ==
                static_cast<std::size_t>(FormulaError::Cause::out_of_range) + 1);
  return "At offset " + std::to_string(error.position) + ", the text " +
         causes[static_cast<std::size_t>(error.cause)] + ".";
}

}  // namespace isosimd::inline ISOSIMD_TARGET
