/// \file
/// Splits a formula into tokens, records its first error, and limits the work of reading it.
#pragma once

#include <isosimd/core/detail/integer/big_integer.hpp>
#include <isosimd/core/formula_error.hpp>

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// After an error the scanner is at the end of the text, so every loop over it stops. White space
/// is allowed between tokens. A backslash before a line break is allowed anywhere, because Magma
/// wraps long numbers that way.
class Scanner {
 public:
  using Cause = FormulaError::Cause;
  static constexpr std::size_t most_characters = 65536;
  static constexpr int most_levels = 20;
  static constexpr int most_costly_steps = 256;
  static constexpr std::size_t most_exponent_bits = 65536;

  constexpr explicit Scanner(std::string_view text) : text_(text.data()), size_(text.size()) {
    if (size_ > most_characters) fail(Cause::too_long, most_characters);
  }

  [[nodiscard]] constexpr bool failed() const { return failed_; }
  [[nodiscard]] constexpr FormulaError error() const { return error_; }

  constexpr void fail(Cause cause, std::size_t position) {
    if (!failed_) error_ = {cause, position};
    failed_ = true;
    at_ = size_;
  }

  /// Reports that the next token is not allowed here.
  constexpr void refuse_token() {
    const std::size_t position = next_token();
    fail(position == size_ ? Cause::too_short : cause_of_stray(peek()), position);
  }

  /// Skips white space, and returns the offset of the next token. Non-breaking spaces and byte
  /// order marks count as white space, since pasted text often has them.
  constexpr std::size_t next_token() {
    for (;;) {
      const char c = peek();
      if (is_blank(c) || c == '\n' || c == '\r') {
        ++at_;
      } else if (is_ascii(c) || !(take("\xc2\xa0") || take("\xef\xbb\xbf"))) {
        return at_;
      }
    }
  }

  [[nodiscard]] constexpr std::string_view text_since(std::size_t position) const {
    return {text_ + position, at_ - position};
  }

  constexpr void return_to(std::size_t position) {
    if (!failed_) at_ = position;
  }

  /// Consumes the token if it comes next. A name does not match the start of a longer name.
  constexpr bool accept(std::string_view token) {
    next_token();
    return take(token);
  }

  /// These also accept the typeset minus, dot and cross, in UTF-8.
  constexpr bool accept_minus() { return accept("-") || take("\xe2\x88\x92"); }
  constexpr bool accept_times() { return accept("*") || take("\xc2\xb7") || take("\xc3\x97"); }

  /// Requires the comma or closing bracket that belongs to the bracket at `opening`.
  constexpr void expect_within(std::size_t opening, std::string_view token) {
    if (next_token() == size_) fail(Cause::open_bracket, opening);
    if (!accept(token)) refuse_token();
  }

  /// Requires the end of the text, after an optional semicolon as in Magma and PARI.
  constexpr void expect_end() {
    const std::size_t position = next_token();
    const bool has_semicolon = accept(";");
    if (next_token() == size_) return;
    has_semicolon ? fail(Cause::several_values, position) : refuse_token();
  }

  /// Consumes a name, if one comes next.
  constexpr bool accept_name() {
    const std::size_t start = next_token();
    if (digit_value(peek()) < 10) return false;
    while (in_name(peek())) ++at_;
    return at_ != start;
  }

  /// Reads a decimal or 0x-prefixed number, if one comes next. `number` must be zero on entry.
  constexpr bool accept_number(BigInteger& number) {
    const std::size_t start = next_token();
    if (digit_value(peek()) >= 10) return false;
    const std::uint64_t base = accept_hexadecimal_prefix() ? 16 : 10;
    if (digit_value(peek()) >= base)
      fail(at_ == size_ ? Cause::too_short : Cause::bad_character, at_);
    while (digit_value(peek()) < base && !number.overflowed()) {
      std::uint64_t digits = 0;  // A word at a time, to stay within Clang's step limit.
      std::uint64_t scale = 1;
      for (std::uint64_t digit = 0; scale >> 60 == 0 && (digit = digit_value(peek())) < base;
           ++at_) {
        digits = digits * base + digit;
        scale *= base;
      }
      number.scale(scale, digits);
    }
    if (number.overflowed()) fail(Cause::too_large, start);
    return true;
  }

  /// Brackets and exponents are read by recursion, so limiting their depth limits the stack.
  constexpr void descend() {
    if (levels_++ > most_levels) fail(Cause::too_deep, next_token());
  }
  constexpr void ascend() { --levels_; }

  /// Counts a power or a quotient: a few characters that can cost thousands of products.
  constexpr void count_costly_step(std::size_t position) {
    if (++costly_steps_ > most_costly_steps) fail(Cause::too_costly, position);
  }

  /// Each bit of an exponent costs a squaring.
  constexpr void count_exponent(const BigInteger& exponent, std::size_t position) {
    exponent_bits_ += exponent.bits();
    if (exponent_bits_ > most_exponent_bits) fail(Cause::too_costly, position);
  }

 private:
  /// The likeliest reason why a person left this character where it cannot stand.
  static constexpr Cause cause_of_stray(char c) {
    if (!is_ascii(c)) return Cause::not_ascii;
    if (digit_value(c) < 36 || c == '(') return Cause::missing_operator;
    if (c == '.') return Cause::decimal_point;
    if (c == ',' || c == ':') return Cause::several_values;
    return c == '=' ? Cause::assignment : Cause::bad_character;
  }

  static constexpr bool is_ascii(char c) { return static_cast<unsigned char>(c) < 128; }
  static constexpr bool is_blank(char c) { return c == ' ' || c == '\t'; }
  static constexpr bool in_name(char c) { return digit_value(c) < 36 || c == '_'; }

  /// Digits are 0 to 9, letters are 10 to 35, and any other character is 36.
  static constexpr std::uint64_t digit_value(char c) {
    if (c >= '0' && c <= '9') return static_cast<std::uint64_t>(c - '0');
    const int letter = (c | 0x20) - 'a';
    return static_cast<std::uint64_t>(letter >= 0 && letter < 26 ? letter + 10 : 36);
  }

  /// Like `accept`, but it does not skip white space.
  constexpr bool take(std::string_view token) {
    const std::size_t start = at_;
    std::size_t matched = 0;
    for (; matched < token.size() && peek() == token[matched] && at_ < size_; ++matched) ++at_;
    const bool whole =
        matched > 0 && matched == token.size() && !(in_name(token.back()) && in_name(peek()));
    if (!whole) at_ = start;
    return whole;
  }

  constexpr bool accept_hexadecimal_prefix() {
    const bool found = size_ - at_ > 1 && text_[at_] == '0' && (text_[at_ + 1] | 0x20) == 'x';
    if (found) at_ += 2;
    return found;
  }

  /// The next character, or zero at the end. It skips a backslash, its line break and the
  /// indentation after it.
  constexpr char peek() {
    while (at_ < size_ && text_[at_] == '\\') {
      std::size_t next = at_ + 1;
      if (next < size_ && text_[next] == '\r') ++next;
      if (next < size_ && text_[next] == '\n') ++next;
      if (next == at_ + 1) break;
      for (at_ = next; at_ < size_ && is_blank(text_[at_]);) ++at_;
    }
    return at_ < size_ ? text_[at_] : '\0';
  }

  const char* text_;
  std::size_t size_;
  std::size_t at_ = 0;
  int levels_ = 0;
  int costly_steps_ = 0;
  std::size_t exponent_bits_ = 0;
  bool failed_ = false;
  FormulaError error_{};
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
