/// \file
/// Fixed-width integers in 64-bit words, for constants and for moving values in and out of limbs.
/// Nothing here branches on a word's value unless its name says `vartime`.
///
/// Read this file first in its folder. residue.hpp and binary_gcd.hpp compute modulo a prime with
/// these words, and formula.hpp reads integers from text.
#pragma once

#include <isosimd/core/detail/constant_time.hpp>
#include <isosimd/core/detail/integer/count.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// A little-endian integer. Arithmetic wraps modulo 2^(64 N). The loops below use pointers, because
/// each subscript of a `std::array` costs two calls in a constant expression.
template <std::size_t N>
using Words = std::array<std::uint64_t, N>;

__extension__ using DoubleWord = unsigned __int128;
__extension__ using SignedDoubleWord = __int128;

constexpr std::size_t words_for(int bits) { return static_cast<std::size_t>(bits + 63) / 64; }

constexpr std::uint64_t low_bits_mask(int bits) {
  return bits >= 64 ? ~std::uint64_t{0} : (std::uint64_t{1} << bits) - 1;
}

/// Bits [first, first + count) of x, for a count of at most 64. Bits beyond x are zero.
template <std::size_t N>
constexpr std::uint64_t bit_field(const Words<N>& x, int first, int count) {
  const auto word = static_cast<std::size_t>(first) / 64;
  const int shift = first % 64;
  std::uint64_t bits = word < N ? x[word] >> shift : 0;
  if (shift != 0 && word + 1 < N) bits |= x[word + 1] << (64 - shift);
  return bits & low_bits_mask(count);
}

/// x |= bits << first. Bits that fall beyond x are dropped.
template <std::size_t N>
constexpr void set_bits(Words<N>& x, int first, std::uint64_t bits) {
  const auto word = static_cast<std::size_t>(first) / 64;
  const int shift = first % 64;
  if (word < N) x[word] |= bits << shift;
  if (shift != 0 && word + 1 < N) x[word + 1] |= bits >> (64 - shift);
}

template <std::size_t N>
constexpr int bit_length_vartime(const Words<N>& x) {
  for (std::size_t i = N; i-- > 0;) {
    if (x[i] != 0) return static_cast<int>(64 * i) + bit_length_vartime(x[i]);
  }
  return 0;
}

template <std::size_t M, std::size_t N>
constexpr Words<M> resized(const Words<N>& x) {
  Words<M> result{};
  std::uint64_t* const to = result.data();
  const std::uint64_t* const from = x.data();
  for (std::size_t i = 0; i < M && i < N; ++i) to[i] = from[i];
  return result;
}

template <std::size_t N>
constexpr Words<N> shifted_right(const Words<N>& x, int bits) {
  Words<N> result{};
  for (std::size_t i = 0; i < N; ++i) result[i] = bit_field(x, static_cast<int>(64 * i) + bits, 64);
  return result;
}

/// x = x * factor + addend. Returns the word that did not fit.
template <std::size_t N>
constexpr std::uint64_t scale_words(Words<N>& x, std::uint64_t factor, std::uint64_t addend = 0) {
  for (std::uint64_t& word : x) {
    const DoubleWord total = DoubleWord{word} * factor + addend;
    word = static_cast<std::uint64_t>(total);
    addend = static_cast<std::uint64_t>(total >> 64);
  }
  return addend;
}

/// 1 / x modulo 2^64, by Newton's iteration. x is its own inverse modulo 8, and each step doubles
/// the number of correct bits.
constexpr std::uint64_t inverse_of_odd_word(std::uint64_t x) {
  std::uint64_t inverse = x;
  for (int step = 0; step < 5; ++step) inverse *= 2 - x * inverse;
  return inverse;
}

/// x += y. Returns the carry.
template <std::size_t N>
constexpr std::uint64_t add_words(Words<N>& x, const Words<N>& y) {
  std::uint64_t carry = 0;
  for (const std::uint64_t* addend = y.data(); std::uint64_t& word : x) {
    const DoubleWord total = DoubleWord{word} + *addend++ + carry;
    word = static_cast<std::uint64_t>(total);
    carry = static_cast<std::uint64_t>(total >> 64);
  }
  return carry;
}

/// x -= y. Returns the borrow.
template <std::size_t N>
constexpr std::uint64_t subtract_words(Words<N>& x, const Words<N>& y) {
  std::uint64_t borrow = 0;
  for (const std::uint64_t* subtrahend = y.data(); std::uint64_t& word : x) {
    const DoubleWord total = DoubleWord{word} - *subtrahend++ - borrow;
    word = static_cast<std::uint64_t>(total);
    borrow = static_cast<std::uint64_t>(total >> 64) & 1;
  }
  return borrow;
}

/// All ones if x < y.
template <std::size_t N>
constexpr std::uint64_t words_less_mask(Words<N> x, const Words<N>& y) {
  return mask_from_bit(subtract_words(x, y));
}

/// All ones if x is zero.
template <std::size_t N>
constexpr std::uint64_t words_zero_mask(const Words<N>& x) {
  std::uint64_t any = 0;
  for (const std::uint64_t word : x) any |= word;
  return zero_mask(any);
}

/// x = y where the mask is all ones.
template <std::size_t N>
constexpr void assign_words_if(std::uint64_t mask, Words<N>& x, const Words<N>& y) {
  for (std::size_t i = 0; i < N; ++i) x[i] = choose(mask, y[i], x[i]);
}

/// x -= y, if x + overflow * 2^(64 N) is at least y. `overflow` is 0 or 1.
template <std::size_t N>
constexpr void subtract_if_possible(Words<N>& x, const Words<N>& y, std::uint64_t overflow = 0) {
  Words<N> difference = x;
  const std::uint64_t borrow = subtract_words(difference, y);
  assign_words_if(mask_from_bit((borrow ^ 1) | overflow), x, difference);
}

/// An argument of any built-in integer type, with its sign and all of its bits. Both may be secret.
struct AnyInteger {
  std::uint64_t negative = 0;  ///< all ones if the integer is negative
  Words<2> magnitude{};

  constexpr AnyInteger() = default;

  ISOSIMD_REFUSE(ISOSIMD_NO_INTEGER, AnyInteger(R&&) requires FloatingPoint<R>);

  template <IntegerLike T>
  constexpr AnyInteger(T argument) {  // NOLINT: it stands for the integer
    using Promoted = decltype(argument + 0);
    const Promoted value = argument + 0;
    DoubleWord bits = static_cast<DoubleWord>(value);
    if constexpr (Promoted(-1) < Promoted(0)) {
      bits = static_cast<DoubleWord>(static_cast<SignedDoubleWord>(value));
      negative = mask_from_bit(static_cast<std::uint64_t>(bits >> 127));
    }
    magnitude = {static_cast<std::uint64_t>(bits) ^ negative,
                 static_cast<std::uint64_t>(bits >> 64) ^ negative};
    add_words(magnitude, {negative & 1});
  }
};

/// Reads at most 8 N little-endian bytes.
template <std::size_t N>
constexpr Words<N> words_from_bytes(std::span<const std::uint8_t> bytes) {
  Words<N> x{};
  for (std::size_t i = 0; i < bytes.size(); ++i) x[i / 8] |= std::uint64_t{bytes[i]} << (i % 8 * 8);
  return x;
}

/// Writes at most 8 N little-endian bytes.
template <std::size_t N>
constexpr void words_to_bytes(std::span<std::uint8_t> bytes, const Words<N>& x) {
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    bytes[i] = static_cast<std::uint8_t>(x[i / 8] >> (i % 8 * 8));
  }
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
