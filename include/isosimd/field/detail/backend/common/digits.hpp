/// \file
/// Converts between a residue and the limbs of one element, in constant time.
#pragma once

#include <isosimd/core/detail/integer/residue.hpp>
#include <isosimd/core/detail/integer/words.hpp>
#include <isosimd/field/detail/backend/bound.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Signed digits in radix 2^Width, least significant first.
template <int Count>
struct Digits {
  std::int64_t digit[std::size_t{Count}];

  constexpr std::int64_t& operator[](int i) { return digit[i]; }
  constexpr std::int64_t operator[](int i) const { return digit[i]; }
};

/// The digits of x, each in [0, 2^Width).
template <int Width, int Count, std::size_t N>
constexpr Digits<Count> unsigned_digits(const Words<N>& x) {
  Digits<Count> digits{};
  for (int i = 0; i < Count; ++i) {
    digits[i] = static_cast<std::int64_t>(bit_field(x, i * Width, Width));
  }
  return digits;
}

/// The digits of x, each in [-2^(Width - 1), 2^(Width - 1)). x must be below 2^(Width * Count - 1).
template <int Width, int Count, std::size_t N>
constexpr Digits<Count> balanced_digits(const Words<N>& x) {
  Digits<Count> digits = unsigned_digits<Width, Count>(x);
  for (int i = 0; i + 1 < Count; ++i) {
    const std::int64_t carry = (digits[i] + (std::int64_t{1} << (Width - 1))) >> Width;
    digits[i] -= carry << Width;
    digits[i + 1] += carry;
  }
  return digits;
}

/// Fully reduces the value of `digits`. Its absolute value is at most `Magnitude`, and it may be
/// negative only if `Signed`.
template <class P, int Width, int Magnitude, bool Signed, int Count>
constexpr Residue<P> residue_of_digits(const Digits<Count>& digits) {
  constexpr std::uint64_t multiple = std::bit_ceil(unsigned{Magnitude / magnitude_of_prime + 1});
  constexpr std::size_t size = P::value.size() + 1;

  // Carry the digits into words, in two's complement. The last carry extends the sign.
  Words<size> value{};
  std::int64_t carry = 0;
  for (int i = 0; i * Width < static_cast<int>(64 * size); ++i) {
    if (i < Count) carry += digits[i];
    set_bits(value, i * Width, static_cast<std::uint64_t>(carry) & low_bits_mask(Width));
    carry >>= Width;
  }

  // Make the value positive, and divide by p bit by bit. The value is below 2 * factor * p before
  // each step.
  if constexpr (Signed) add_words(value, prime_times<P>(multiple));
  for (std::uint64_t factor = Signed ? multiple : multiple / 2; factor > 0; factor /= 2) {
    subtract_if_possible(value, prime_times<P>(factor));
  }
  return resized<size - 1>(value);
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
