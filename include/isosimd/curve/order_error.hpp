/// \file
/// Why a number or a text is no `Order`.
#pragma once

#include <isosimd/core/formula_error.hpp>

#include <cstdint>
#include <string>

namespace isosimd::inline ISOSIMD_TARGET {

/// Why a number or a text is no `Order`.
struct OrderError {
  /// The kinds of fault.
  enum class Cause : std::uint8_t {
    malformed_text,  ///< The text is not the formula of an integer.
    not_positive,    ///< Zero, or a negative number.
    too_large,       ///< More than 16384 bits.
    not_smooth,      ///< A prime factor is not below `smoothness_bound`.
    not_prime,       ///< The base of a `PrimePower` is no prime.
  };
  Cause cause;             ///< What is wrong.
  FormulaError formula{};  ///< For `malformed_text`: what is wrong with the text, and where.

  /// Converts to the error of a plain `Result<T>`, which keeps no details.
  // NOLINTNEXTLINE(google-explicit-constructor): it is such an error, with details.
  constexpr operator Error() const noexcept {
    return cause == Cause::malformed_text ? Error::malformed_text : Error::not_smooth;
  }

  /// Compares every member.
  friend bool operator==(const OrderError&, const OrderError&) = default;
};

/// A sentence that names the cause.
[[nodiscard]] inline std::string describe(const OrderError& error) {
  switch (error.cause) {
    case OrderError::Cause::not_positive:
      return "An order must be positive.";
    case OrderError::Cause::too_large:
      return "The order passes the limit of 16384 bits.";
    case OrderError::Cause::not_smooth:
      return "The order is not smooth: it has a prime factor above 2^24.";
    case OrderError::Cause::not_prime:
      return "The base of a prime power in the order is no prime.";
    case OrderError::Cause::malformed_text:
      break;
  }
  if (error.formula.cause != FormulaError::Cause::unknown_name) return describe(error.formula);
  return "At offset " + std::to_string(error.formula.position) +
         ", the text has an unknown name: an order may name only p, as in "
         "Order::parse<F>(\"p+1\").";
}

}  // namespace isosimd::inline ISOSIMD_TARGET
