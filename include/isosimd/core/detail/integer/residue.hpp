/// \file
/// Integers modulo a prime P, and its constants, derived at compile time.
#pragma once

#include <isosimd/core/detail/integer/words.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// An integer of as many words as the prime P.
template <class P>
using Residue = Words<P::value.size()>;

/// factor * p, in N words.
template <class P, std::size_t N = P::value.size() + 1>
constexpr Words<N> prime_times(std::uint64_t factor) {
  auto multiple = resized<N>(P::value);
  scale_words(multiple, factor);
  return multiple;
}

/// p + 1, in one word more than p has.
template <class P>
inline constexpr auto prime_successor = [] {
  auto successor = prime_times<P>(1);
  add_words(successor, {1});
  return successor;
}();

/// The number of trailing one bits of p. It is the largest e for which 2^e divides p + 1.
template <class P>
inline constexpr int low_ones = [] {
  int ones = 0;
  while (bit_field(P::value, ones, 1) == 1) ++ones;
  return ones;
}();

/// The number of quotient bits in one step of long division. The quotient is estimated from the 62
/// leading bits of p, rounded up, and with 56 bits that estimate is too small by at most one.
inline constexpr int division_step = 56;

/// x becomes x * 2^bits + digit modulo p, for at most `division_step` bits.
template <class P>
constexpr void append_digit_vartime(Residue<P>& x, std::uint64_t digit, int bits) {
  constexpr int dropped = std::max(0, P::bits - 62);
  constexpr std::uint64_t divisor = bit_field(P::value, dropped, 62) + (dropped > 0);
  auto total = resized<P::value.size() + 1>(x);
  scale_words(total, std::uint64_t{1} << bits, digit);
  const DoubleWord leading =
      DoubleWord{bit_field(total, dropped + 64, 64)} << 64 | bit_field(total, dropped, 64);
  const auto quotient = static_cast<std::uint64_t>(leading / divisor);
  if (subtract_words(total, prime_times<P>(quotient + 1)) != 0) add_words(total, prime_times<P>(1));
  x = resized<P::value.size()>(total);
}

/// x modulo p.
template <class P, std::size_t N>
constexpr Residue<P> residue_vartime(const Words<N>& x) {
  int rest = std::max(0, bit_length_vartime(x) - (P::bits - 1));
  auto residue = resized<P::value.size()>(shifted_right(resized<N + P::value.size()>(x), rest));
  while (rest > 0) {
    const int bits = std::min(rest, division_step);
    append_digit_vartime<P>(residue, bit_field(x, rest -= bits, bits), bits);
  }
  return residue;
}

/// x modulo p, in constant time.
template <class P>
constexpr Residue<P> residue_of(AnyInteger x) {
  if constexpr (P::bits <= 128) {
    auto multiple = resized<2>(P::value);
    for (int shift = 128 - P::bits; shift > 0; --shift) scale_words(multiple, 2);
    for (int shift = 128 - P::bits; shift >= 0; --shift, multiple = shifted_right(multiple, 1)) {
      subtract_if_possible(x.magnitude, multiple);
    }
  }
  auto residue = resized<P::value.size()>(x.magnitude);
  Residue<P> opposite = P::value;
  subtract_words(opposite, residue);
  assign_words_if(x.negative & ~words_zero_mask(residue), residue, opposite);
  return residue;
}

/// -1 / p modulo 2^64.
template <class P>
inline constexpr std::uint64_t minus_prime_inverse = 0 - inverse_of_odd_word(P::value[0]);

/// One step of Montgomery reduction: (x + digit) / 2^bits modulo p, for bits <= 64 and digit <
/// 2^bits. If x <= p, so is the result. If x < p and the digit is 0, the result is below p.
template <class P>
constexpr Residue<P> divided_by_power_of_two(const Residue<P>& x, int bits,
                                             std::uint64_t digit = 0) {
  constexpr std::size_t size = P::value.size();
  auto total = resized<size + 1>(P::value);
  scale_words(total, ((x[0] + digit) * minus_prime_inverse<P>)&low_bits_mask(bits), digit);
  add_words(total, resized<size + 1>(x));
  return resized<size>(shifted_right(total, bits));
}

/// x / 2^(64 N) modulo p, in constant time.
template <class P, std::size_t N>
constexpr Residue<P> montgomery_residue(const Words<N>& x) {
  Residue<P> residue{};
  for (const std::uint64_t word : x) residue = divided_by_power_of_two<P>(residue, 64, word);
  subtract_if_possible(residue, P::value);
  return residue;
}

/// 2^(-Width * Count) modulo p. Each power is a variable of its own, because compilers limit the
/// steps of one constant expression.
template <class P, int Width, int Count>
inline constexpr Residue<P> inverse_radix_power =
    divided_by_power_of_two<P>(inverse_radix_power<P, Width, Count - 1>, Width);

template <class P, int Width>
inline constexpr Residue<P> inverse_radix_power<P, Width, 0>{1};

/// 2^Exponent modulo p, for an exponent of either sign.
template <class P, int Exponent>
inline constexpr Residue<P> power_of_two_residue = [] {
  Words<words_for(std::max(Exponent, 0) + 1)> power{};
  set_bits(power, std::max(Exponent, 0), 1);
  auto residue = residue_vartime<P>(power);
  for (int missing = -Exponent; missing > 0; missing -= 64) {
    residue = divided_by_power_of_two<P>(residue, std::min(missing, 64));
  }
  return residue;
}();

/// 2^exponent, for an exponent of either sign within the range of a double.
constexpr double power_of_two(int exponent) {
  return __builtin_bit_cast(double, static_cast<std::uint64_t>(1023 + exponent) << 52);
}

/// 2^exponent / p, too large by at most one part in 2^50, and clamped to about [2^-200, 2^200].
template <class P>
constexpr double ratio_to_prime(int exponent) {
  const int dropped = P::bits > 52 ? P::bits - 52 : 0;
  const auto leading = static_cast<double>(bit_field(P::value, dropped, 52));
  return power_of_two(std::clamp(exponent - dropped, -200, 250)) / leading;
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
