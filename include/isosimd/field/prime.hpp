/// \file
/// A prime as a type.
#pragma once

#include <isosimd/field/detail/parsed_prime.hpp>

namespace isosimd::inline ISOSIMD_TARGET {

/// An odd prime: a number in decimal or as "0x...", or a formula such as "5*2^248-1". Sums,
/// products and non-negative powers work modulo any odd number. A function that needs a prime, such
/// as `inverse`, tests the number on its first call, and ends the program if it is composite.
template <detail::Literal Text>
struct Prime {
  /// The prime in little-endian 64-bit words.
  static constexpr auto value = detail::ParsedPrime<Text>::value;
  /// The prime's length in bits.
  static constexpr int bits = detail::bit_length_vartime(value);
};

}  // namespace isosimd::inline ISOSIMD_TARGET
