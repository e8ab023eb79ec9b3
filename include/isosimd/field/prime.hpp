/// \file
/// A prime as a type.
#pragma once

#include <isosimd/detail/core/literal.hpp>
#include <isosimd/detail/integer/formula.hpp>
#include <isosimd/detail/integer/words.hpp>

#include <cstddef>
#include <string_view>

namespace isosimd::inline ISOSIMD_TARGET {

/// An odd prime: a number in decimal or as "0x...", or a formula such as "5*2^248-1". Sums,
/// products and natural powers work modulo any odd number. Whatever needs a prime tests it at its
/// first call, and fails with that cause.
template <detail::Literal Text>
struct Prime {
 private:
  static constexpr detail::IntegerFormula formula{{Text.text, sizeof Text.text - 1}};
  static constexpr long offset_of_fault = formula.failed ? long(formula.error.position) : -1;
  static_assert(offset_of_fault == -1,
                "a prime is an integer of at most 16384 bits, written with decimal or 0x numbers, "
                "+ - * ^, exact / and brackets, as in 5*2^248-1");
  static constexpr bool is_odd_modulus = !formula.value.is_negative() &&
                                         formula.value.word(0) % 2 == 1 &&
                                         (formula.value.word(0) > 1 || formula.value.size() > 1);
  static_assert(formula.failed || is_odd_modulus, "the modulus must be an odd prime");
  static constexpr bool is_usable = !formula.failed && is_odd_modulus;
  static constexpr std::size_t size = is_usable ? formula.value.size() : 1;

 public:
  /// The prime in little-endian 64-bit words.
  static constexpr detail::Words<size> value =
      is_usable ? formula.value.magnitude<size>() : detail::Words<size>{3};  // No further errors.
  /// The prime's length.
  static constexpr int bits = detail::bit_length_vartime(value);
};

}  // namespace isosimd::inline ISOSIMD_TARGET
