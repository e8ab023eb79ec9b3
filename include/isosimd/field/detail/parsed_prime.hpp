/// \file
/// Reads the text of a `Prime` at compile time.
#pragma once

#include <isosimd/core/detail/integer/formula.hpp>
#include <isosimd/core/detail/integer/words.hpp>
#include <isosimd/core/detail/literal.hpp>

#include <cstddef>

namespace isosimd::inline ISOSIMD_TARGET::detail {

template <Literal Text>
class ParsedPrime {
  static constexpr IntegerFormula formula{{Text.text, sizeof Text.text - 1}};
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
  /// After a failed assertion this is 3, so that the compiler reports no further errors.
  static constexpr Words<size> value = is_usable ? formula.value.magnitude<size>() : Words<size>{3};
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
