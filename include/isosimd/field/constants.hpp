/// \file
/// Constants of a prime, derived at compile time. Boost's integers never see a secret.
#pragma once

#include <algorithm>
#include <bit>
#include <boost/multiprecision/cpp_int.hpp>
#include <cstddef>
#include <cstdint>
#include <isosimd/field/prime.hpp>
#include <isosimd/field/words.hpp>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// An integer that works in constant expressions. One type serves many primes, to spare the
/// compiler: the width is rounded up to a multiple of 4608 bits.
template <std::size_t WordCount, std::size_t Bits = (WordCount + 71) / 72 * 72 * 64>
using BigInteger = boost::multiprecision::number<
    boost::multiprecision::cpp_int_backend<Bits, Bits, boost::multiprecision::unsigned_magnitude,
                                           boost::multiprecision::unchecked, void>,
    boost::multiprecision::et_off>;

/// x * 2^shift modulo p.
template <class P, int Shift, std::size_t N>
constexpr Residue<P> shifted_residue(const Words<N>& x) {
  using Big = BigInteger<N + P::value.size() + words_for(Shift)>;
  static_assert(sizeof(boost::multiprecision::limb_type) == 8, "isosimd needs a 64-bit target");
  const auto widened = [](const auto& words) {
    Big big;
    const auto size = static_cast<unsigned>(words.size());
    big.backend().resize(size, size);
    for (unsigned i = 0; i < size; ++i) big.backend().limbs()[i] = words[i];
    big.backend().normalize();
    return big;
  };
  Big dividend = widened(x);
  dividend <<= Shift;
  Big quotient;
  Big remainder;
  divide_qr(dividend, widened(P::value), quotient, remainder);

  Residue<P> result{};
  for (unsigned i = 0; i < remainder.backend().size(); ++i) {
    result[i] = remainder.backend().limbs()[i];
  }
  return result;
}

/// -1 / p modulo 2^64. Each of Newton's steps doubles the correct bits, from three.
template <class P>
inline constexpr std::uint64_t minus_prime_inverse = [] {
  std::uint64_t inverse = P::value[0];
  for (int step = 0; step < 5; ++step) inverse *= 2 - P::value[0] * inverse;
  return 0 - inverse;
}();

/// x / 2^bits modulo p, for at most 64 bits: one step of Montgomery's reduction.
template <class P>
constexpr Residue<P> divided_by_power_of_two(const Residue<P>& x, int bits) {
  constexpr std::size_t size = P::value.size();
  auto total = resized<size + 1>(P::value);
  scale_words(total, (x[0] * minus_prime_inverse<P>)&low_bits_mask(bits));
  add_words(total, resized<size + 1>(x));
  return resized<size>(shifted_right(total, bits));
}

/// 2^(-Width * Count) modulo p. A variable each, so that none meets the compilers' step limits.
template <class P, int Width, int Count>
inline constexpr Residue<P> inverse_radix_power =
    divided_by_power_of_two<P>(inverse_radix_power<P, Width, Count - 1>, Width);

template <class P, int Width>
inline constexpr Residue<P> inverse_radix_power<P, Width, 0>{1};

/// 2^Exponent modulo p, for an exponent of either sign.
template <class P, int Exponent>
inline constexpr Residue<P> power_of_two_residue = [] {
  auto residue = shifted_residue<P, std::max(Exponent, 0)>(Words<1>{1});
  for (int missing = -Exponent; missing > 0; missing -= 64) {
    residue = divided_by_power_of_two<P>(residue, std::min(missing, 64));
  }
  return residue;
}();

/// factor * p, in N words.
template <class P, std::size_t N = P::value.size() + 1>
constexpr Words<N> prime_times(std::uint64_t factor) {
  auto multiple = resized<N>(P::value);
  scale_words(multiple, factor);
  return multiple;
}

/// 2^exponent, for an exponent of either sign within the range of a double.
constexpr double power_of_two(int exponent) {
  return std::bit_cast<double>(static_cast<std::uint64_t>(1023 + exponent) << 52);
}

/// 2^exponent / p, to about 50 bits, and clamped to about [2^-200, 2^200].
template <class P>
constexpr double ratio_to_prime(int exponent) {
  const int dropped = P::bits > 52 ? P::bits - 52 : 0;
  const auto leading = static_cast<double>(bit_field(P::value, dropped, 52));
  return power_of_two(std::clamp(exponent - dropped, -200, 250)) / leading;
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
