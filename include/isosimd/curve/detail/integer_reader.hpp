/// \file
/// Implements `Integers::parse`.
#pragma once

#include <isosimd/field/detail/big_exponent.hpp>
#include <isosimd/field/detail/lane_list.hpp>

#include <array>
#include <cstddef>

namespace isosimd::inline ISOSIMD_TARGET::detail {

template <class F>
void read_integers(Scanner& scanner, std::array<typename F::Bytes, F::lanes>& lanes) {
  read_lane_list(scanner, lanes, [&] {
    const std::size_t position = scanner.next_token();
    const Boxed<BigInteger> value;
    IntegerReader(scanner, &prime_as_integer<typename F::Prime>).read_sum(*value);
    typename F::Bytes bytes;
    if ((*value).is_negative() || (*value).bits() > 8 * sizeof bytes) {
      scanner.fail(FormulaError::Cause::out_of_range, position);
    }
    words_to_bytes(bytes, (*value).template magnitude<words_for(int{8 * sizeof bytes})>());
    return bytes;
  });
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
