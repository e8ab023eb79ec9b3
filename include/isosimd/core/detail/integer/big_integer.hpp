/// \file
/// Signed integers of up to 16384 bits, for reading and writing text, also at compile time.
#pragma once

#include <isosimd/core/detail/integer/words.hpp>

#include <cstddef>
#include <cstdint>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Everything takes variable time, so this is only for public numbers. Loops cover only the words
/// in use, which keeps a long prime within the compilers' limits on constant evaluation. After
/// `overflowed()`, the value is meaningless.
class BigInteger {
 public:
  static constexpr std::size_t capacity = 256;  ///< in words

  constexpr BigInteger() = default;

  template <std::size_t N>
  constexpr explicit BigInteger(const Words<N>& magnitude) {
    for (const std::uint64_t word : magnitude) append(word);
    trim();
  }

  [[nodiscard]] constexpr std::size_t size() const { return size_; }
  [[nodiscard]] constexpr std::uint64_t word(std::size_t i) const { return word_[i]; }
  [[nodiscard]] constexpr std::size_t bits() const {
    if (size_ == 0) return 0;
    return 64 * (size_ - 1) + static_cast<std::size_t>(bit_length_vartime(word_[size_ - 1]));
  }
  [[nodiscard]] constexpr bool is_zero() const { return size_ == 0; }
  [[nodiscard]] constexpr bool is_negative() const { return negative_ && size_ != 0; }
  [[nodiscard]] constexpr bool overflowed() const { return overflowed_; }

  template <std::size_t N = capacity>
  [[nodiscard]] constexpr Words<N> magnitude() const {
    Words<N> words{};
    std::uint64_t* const to = words.data();
    for (std::size_t i = 0; i < N && i < size_; ++i) to[i] = word_[i];
    return words;
  }

  constexpr void negate() { negative_ = !negative_; }

  /// The magnitude becomes magnitude * factor + addend.
  constexpr void scale(std::uint64_t factor, std::uint64_t addend) {
    DoubleWord total = addend;
    for (std::size_t i = 0; i < size_; ++i, total >>= 64) {
      word_[i] = static_cast<std::uint64_t>(total += DoubleWord{word_[i]} * factor);
    }
    if (total != 0) append(static_cast<std::uint64_t>(total));
    trim();
  }

  /// Divides the magnitude, and returns the remainder.
  constexpr std::uint64_t divide_by_word(std::uint64_t divisor) {
    DoubleWord rest = 0;
    for (std::size_t i = size_; i-- > 0; rest %= divisor) {
      rest = rest << 64 | word_[i];
      word_[i] = static_cast<std::uint64_t>(rest / divisor);
    }
    trim();
    return static_cast<std::uint64_t>(rest);
  }

  constexpr void add(const BigInteger& y) {
    if (negative_ == y.negative_) {
      add_row(y, 1, 0);
    } else if (subtract_row(y, 1, 0)) {  // The result wrapped, so negate its two's complement.
      for (std::size_t i = 0; i < size_; ++i) word_[i] = ~word_[i];
      scale(1, 1);
      negate();
    }
    trim();
  }

  /// y may be this integer.
  constexpr void multiply(const BigInteger& y) {
    BigInteger product;
    for (std::size_t i = 0; i < size_; ++i) product.add_row(y, word_[i], i);
    product.negative_ = negative_ != y.negative_;
    product.overflowed_ |= overflowed_;
    product.trim();
    *this = product;
  }

  constexpr void raise(std::uint64_t exponent) {
    const BigInteger base = *this;
    *this = BigInteger(Words<1>{1});
    for (int bit = bit_length_vartime(exponent); bit-- > 0 && !overflowed_;) {
      multiply(*this);
      if ((exponent >> bit & 1) != 0) multiply(base);
    }
  }

  /// Divides by y, which must not be zero, and returns whether the division was exact. If not, the
  /// value is meaningless. The quotient is found from its lowest word up, which needs no estimates
  /// (Jebelean, 1993).
  constexpr bool divide_exactly(BigInteger y) {
    while (y.word_[0] % 2 == 0) {
      const std::uint64_t twos = std::uint64_t{1} << __builtin_ctzll(y.word_[0] | 1ULL << 63);
      y.divide_by_word(twos);
      if (divide_by_word(twos) != 0) return false;
    }
    const std::uint64_t inverse = inverse_of_odd_word(y.word_[0]);
    BigInteger quotient;
    for (std::size_t i = 0; i + y.size_ <= size_; ++i) {
      quotient.append(word_[i] * inverse);
      if (subtract_row(y, quotient.word_[i], i)) return false;
    }
    trim();
    if (!is_zero()) return false;
    quotient.negative_ = negative_ != y.negative_;
    quotient.trim();
    *this = quotient;
    return true;
  }

 private:
  constexpr void append(std::uint64_t word) {
    if (size_ == capacity) {
      overflowed_ = true;
    } else {
      word_[size_++] = word;
    }
  }

  constexpr void trim() {
    while (size_ > 0 && word_[size_ - 1] == 0) --size_;
  }

  /// Adds |y| * factor * 2^(64 first) to the magnitude. `first` is at most the size.
  constexpr void add_row(const BigInteger& y, std::uint64_t factor, std::size_t first) {
    DoubleWord total = 0;
    for (std::size_t i = 0; i < y.size_ || total != 0; ++i, total >>= 64) {
      if (first + i == size_) append(0);
      if (overflowed_) return;
      if (i < y.size_) total += DoubleWord{y.word_[i]} * factor;
      word_[first + i] = static_cast<std::uint64_t>(total += word_[first + i]);
    }
  }

  /// Subtracts |y| * factor * 2^(64 first) from the magnitude, and returns whether the result
  /// wrapped below zero. The shifted y must fit the capacity.
  constexpr bool subtract_row(const BigInteger& y, std::uint64_t factor, std::size_t first) {
    while (size_ < first + y.size_) append(0);
    DoubleWord owed = 0;
    for (std::size_t i = first; i < size_; ++i) {
      if (i - first < y.size_) owed += DoubleWord{y.word_[i - first]} * factor;
      const auto low = static_cast<std::uint64_t>(owed);
      owed = (owed >> 64) + (word_[i] < low);
      word_[i] -= low;
    }
    return owed != 0;
  }

  std::uint64_t word_[capacity]{};  ///< zero from `size_` on
  std::size_t size_ = 0;
  bool negative_ = false;
  bool overflowed_ = false;
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
