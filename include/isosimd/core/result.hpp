/// \file
/// Errors, and the type that holds either a value or an error.
#pragma once

#include <isosimd/core/detail/config.hpp>
#include <isosimd/core/detail/fail.hpp>
#include <isosimd/core/detail/refusal.hpp>

#include <cstdint>
#include <iosfwd>
#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>

namespace isosimd::inline ISOSIMD_TARGET {

/// Why an input was refused or an operation could not run.
enum class Error : std::uint8_t {
  wrong_length,          ///< An encoding has too few or too many bytes.
  not_canonical,         ///< An encoded number is not below its modulus.
  singular_curve,        ///< The public key is A = 2 or A = -2.
  not_supersingular,     ///< The public key is an ordinary curve.
  outside_key_space,     ///< The secret key does not belong to this parameter set.
  length_mismatch,       ///< Two spans of a batch differ in length.
  random_source_failed,  ///< The random source returned `false`, or keeps repeating itself.
  composite_modulus,     ///< The p of a parameter set of your own is not prime.
  malformed_text,        ///< A text is not the formula of a value. A `FormulaError` says more.
  norm_too_large,        ///< A vector of the class group is longer than its `NormLimit`.
  not_smooth,            ///< A number is no `Order`. An `OrderError` says more.
  wrong_family,          ///< The public key is supersingular, but in another `CurveFamily`.
  ordinary_base,         ///< The `base_coefficient` of a set of your own is an ordinary curve.
};

/// A sentence that names the cause.
[[nodiscard]] constexpr std::string_view describe(Error error) noexcept {
  switch (error) {
    case Error::wrong_length:
      return "The input has the wrong length for this parameter set.";
    case Error::not_canonical:
      return "The input is not canonical: it encodes a number that is not below the modulus.";
    case Error::singular_curve:
      return "The public key is a singular curve.";
    case Error::not_supersingular:
      return "The public key is not a supersingular curve.";
    case Error::outside_key_space:
      return "The secret key lies outside the key space of this parameter set.";
    case Error::length_mismatch:
      return "The two spans of the batch differ in length.";
    case Error::random_source_failed:
      return "The random source failed, or is stuck.";
    case Error::composite_modulus:
      return "The modulus of this parameter set is not prime.";
    case Error::malformed_text:
      return "The text is not the formula of a value.";
    case Error::norm_too_large:
      return "A vector's L1 norm passes the limit: reduce the vector, or raise the limit.";
    case Error::not_smooth:
      return "The number is not a smooth, positive integer within the limits of an Order.";
    case Error::wrong_family:
      return "The public key is supersingular, but not in the family of this parameter set's base "
             "curve: it belongs to a set with another base_coefficient.";
    case Error::ordinary_base:
      return "The base_coefficient of this parameter set is not a supersingular curve.";
  }
  return "The error code is unknown.";
}

/// A value or an error, like C++23's `std::expected`. Reading the value of a failure, or the error
/// of a success, is a programming error and aborts the program with the cause. `describe(E)` must
/// give a string.
template <class T, class E = Error>
class [[nodiscard]] Result {
 public:
  using value_type = T;  ///< What a success holds.
  using error_type = E;  ///< What a failure holds.

  /// A success.
  constexpr Result(const T& value) : state_(std::in_place_index<0>, value) {}
  /// A success.
  constexpr Result(T&& value) : state_(std::in_place_index<0>, std::move(value)) {}
  /// A failure.
  constexpr Result(E error) : state_(std::in_place_index<1>, std::move(error)) {}
  /// Converts a result whose error type has details, such as `FormulaError`, and drops them.
  template <class Detailed>
    requires(std::is_class_v<Detailed> && std::is_enum_v<E> && std::is_convertible_v<Detailed, E>)
  constexpr Result(Result<T, Detailed> other)
      : Result(other ? Result(*std::move(other)) : Result(E(other.error()))) {}

  /// Whether this is a success.
  [[nodiscard]] constexpr bool has_value() const noexcept { return state_.index() == 0; }
  /// Whether this is a success.
  constexpr explicit operator bool() const noexcept { return has_value(); }

  /// @{
  /// The value. An rvalue returns it by value, so a range-for over `f().value()` is safe.
  constexpr T& value() & { return value_of(*this); }
  constexpr const T& value() const& { return value_of(*this); }
  constexpr T value() && { return std::move(value_of(*this)); }
  constexpr T value() const&& { return value_of(*this); }
  constexpr T& operator*() & { return value_of(*this); }
  constexpr const T& operator*() const& { return value_of(*this); }
  constexpr T operator*() && { return std::move(value_of(*this)); }
  constexpr T operator*() const&& { return value_of(*this); }
  constexpr T* operator->() { return __builtin_addressof(value_of(*this)); }
  constexpr const T* operator->() const { return __builtin_addressof(value_of(*this)); }
  /// @}

  /// The error.
  [[nodiscard]] constexpr E error() const {
    const E* error = std::get_if<1>(&state_);
    if (error == nullptr) detail::fail("error() of a Result that holds a value.");
    return *error;
  }

  /// Prints for GoogleTest, which would otherwise dump the value's bytes even if it is a secret.
  // NOLINTNEXTLINE(readability-identifier-naming)
  friend void PrintTo(const Result& result, std::ostream* stream) {
    // The lambda is generic, so that only a program that calls this needs <ostream>.
    const auto print = [&](auto& out) {
      result ? out << "<a value>" : out << describe(result.error());
    };
    print(*stream);
  }

 private:
  template <class Self>
  static constexpr auto& value_of(Self& self) {
    auto* value = std::get_if<0>(&self.state_);
    if (value == nullptr) detail::fail("value() of a failed Result: ", describe(self.error()));
    return *value;
  }

  std::variant<T, E> state_;
};

/// \cond
ISOSIMD_REFUSE("a Result holds a value or an error: print its value(), or describe(error())",
               detail::Refused operator<<(std::ostream&, const Result<L, R>&));
/// \endcond

}  // namespace isosimd::inline ISOSIMD_TARGET
