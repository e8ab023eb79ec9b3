/// \file
/// Why a formula could not be read.
#pragma once

#include <isosimd/core/result.hpp>

#include <cstddef>
#include <cstdint>
#include <string>

namespace isosimd::inline ISOSIMD_TARGET {

/// Why, and where, a text is not the formula of a value.
struct FormulaError {
  /// The kinds of fault.
  enum class Cause : std::uint8_t {
    bad_character,     ///< Nothing of this kind can stand here.
    not_ascii,         ///< A typographic character, such as a raised digit.
    too_short,         ///< The text ends where a number is due.
    open_bracket,      ///< The text ends before this bracket is closed.
    missing_operator,  ///< Two operands in a row, as in `3i` or in a number that a line break cuts.
    decimal_point,     ///< A real number, or one that `...` cuts short.
    several_values,    ///< A comma or a colon outside a list of the lanes.
    assignment,        ///< An `=`, as in a pasted statement.
    wrong_lane_count,  ///< A list in square brackets that is not as long as the field has lanes.
    unknown_name,      ///< A name that stands for nothing here.
    wrong_modulus,     ///< A `Mod(...)` of another field.
    not_invertible,    ///< A division by zero, or modulo a composite.
    not_an_integer,    ///< A fraction where an integer is due.
    too_large,         ///< An integer of more than 16384 bits.
    too_long,          ///< More than 65536 characters.
    too_deep,          ///< More than 20 levels of brackets and exponents.
    too_costly,        ///< More than 256 powers and quotients, or 65536 bits of exponents.
  };
  Cause cause;           ///< What is wrong.
  std::size_t position;  ///< The offset of the offending byte in the text, from zero.

  /// For a plain `Result<T>`, which keeps neither cause nor position.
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
      "has an unknown name: only Fp2 has a root of -1, which is i unless parse is given its name",
      "has the modulus of another field",
      "divides by zero, or modulo a composite",
      "has a fraction where an integer is due",
      "has an integer of more than 16384 bits",
      "passes the limit of 65536 characters",
      "passes the limit of 20 levels of brackets and exponents",
      "passes the limit of 256 powers and quotients, or of 65536 bits in all exponents",
  };
  static_assert(sizeof causes / sizeof *causes ==
                static_cast<std::size_t>(FormulaError::Cause::too_costly) + 1);
  return "At offset " + std::to_string(error.position) + ", the text " +
         causes[static_cast<std::size_t>(error.cause)] + ".";
}

}  // namespace isosimd::inline ISOSIMD_TARGET
