/// \file
/// One constant-time encoder and decoder for hexadecimal and base64 (RFC 4648).
#pragma once

#include <isosimd/core/declassify.hpp>
#include <isosimd/core/detail/constant_time.hpp>
#include <isosimd/core/result.hpp>
#include <isosimd/core/secret.hpp>
#include <isosimd/core/text.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// A run of consecutive characters with consecutive values. Digits are converted by arithmetic on
/// these runs, because a lookup table would be indexed by a secret.
struct DigitRun {
  std::uint64_t first;
  std::uint64_t last;
  std::uint64_t first_value;
};

struct HexAlphabet {
  static constexpr std::size_t digit_bits = 4;
  static constexpr std::array<DigitRun, 3> runs{{{'0', '9', 0}, {'A', 'F', 10}, {'a', 'f', 10}}};
};

struct Base64Alphabet {
  static constexpr std::size_t digit_bits = 6;
  static constexpr std::array<DigitRun, 5> runs{
      {{'A', 'Z', 0}, {'a', 'z', 26}, {'0', '9', 52}, {'+', '+', 62}, {'/', '/', 63}}};
};

template <class Alphabet>
class TextCodec {
 public:
  /// The length of the text for `size` bytes, with its padding.
  static constexpr std::size_t text_size(std::size_t size) noexcept {
    constexpr std::size_t block = bits == 6 ? 4 : 2;  // digits that make whole bytes
    return (digit_count(size) + block - 1) / block * block;
  }

  static std::string encode_public(std::span<const std::uint8_t> bytes) {
    std::string text(text_size(bytes.size()), '\0');
    encode(bytes, {reinterpret_cast<std::uint8_t*>(text.data()), text.size()});
    return text;
  }

  template <std::size_t N>
  static auto encode_secret(const SecretBytes<N>& bytes) noexcept {
    SecretBytes<text_size(N)> text;
    without_trace([&] { encode(bytes, text); });
    return SecretText(text);
  }

  template <class Bytes>
  static Result<Bytes, TextError> decode(std::string_view text) {
    Bytes bytes{};
    std::optional<TextError> error;
    without_trace([&] {
      error = decode_into(text, std::span<std::uint8_t, std::tuple_size_v<Bytes>>(bytes));
    });
    if (error) return *error;
    return bytes;
  }

  /// `text` has `text_size(bytes.size())` characters. The caller wipes the stack.
  static void encode(std::span<const std::uint8_t> bytes, std::span<std::uint8_t> text) noexcept {
    std::uint64_t buffer = 0;
    std::size_t held = 0;
    auto out = text.begin();
    for (const std::uint8_t byte : bytes) {
      buffer = buffer << 8 | byte;
      for (held += 8; held >= bits;)
        *out++ = character_of((buffer >> (held -= bits)) & (no_digit - 1));
    }
    if (held > 0) *out++ = character_of((buffer << (bits - held)) & (no_digit - 1));
    while (out != text.end()) *out++ = '=';
  }

  /// Fills all of `bytes`, or fails. The caller wipes the stack.
  [[nodiscard]] static std::optional<TextError> decode_into(
      std::string_view text, std::span<std::uint8_t> bytes) noexcept {
    const bool has_mark = public_char_at(text, 0) == '\xef' && text.starts_with("\xef\xbb\xbf");
    std::size_t at = skip_space(text, has_mark ? 3 : 0, false);
    const std::size_t digits = digit_count(bytes.size());
    const std::size_t padding = text_size(bytes.size()) - digits;

    std::uint64_t buffer = 0;
    std::size_t held = 0;
    auto out = bytes.begin();
    for (std::size_t digit = 0; digit < digits; ++digit, ++at) {
      const bool inside_word = bits == 6 || held != 0;  // Hex may have spaces between bytes.
      const std::size_t next = skip_space(text, at, inside_word);
      if (next == text.size() || (bits == 6 && public_char_at(text, next) == '='))
        return TextError{too_short, at};
      at = next;
      if (public_char_at(text, at) != 'A') return TextError{bad_character, at};
      buffer = buffer << bits | value_of(text[at]);
      held += bits;
      if (held >= 8) *out++ = static_cast<std::uint8_t>(buffer >> (held -= 8));
    }
    const std::size_t after_digits = skip_space(text, at, false);
    if (after_digits < text.size() && public_char_at(text, after_digits) == 'A')
      return TextError{too_long, after_digits};
    if (declassify(zero_mask(buffer & ((1U << held) - 1))) == 0)
      return TextError{bad_padding, at - 1};
    return check_end(text, after_digits, padding);
  }

  /// The character at `at`, but 'A' for every digit and for the end of the text. The result is
  /// public: only the values of the digits are secret, and not their positions.
  static char public_char_at(std::string_view text, std::size_t at) noexcept {
    if (at == text.size()) return 'A';
    const std::uint64_t is_no_digit = equal_mask(value_of(text[at]), no_digit);
    return static_cast<char>(
        declassify(choose(is_no_digit, static_cast<std::uint8_t>(text[at]), 'A')));
  }

 private:
  using enum TextError::Cause;
  static constexpr std::size_t bits = Alphabet::digit_bits;
  static constexpr std::uint64_t no_digit = 1U << bits;

  static constexpr std::size_t digit_count(std::size_t size) noexcept {
    return (8 * size + bits - 1) / bits;
  }

  /// If two runs have the same values, the later one wins, so hexadecimal is written in lower case.
  static std::uint8_t character_of(std::uint64_t value) noexcept {
    std::uint64_t character = 0;
    for (const DigitRun& run : Alphabet::runs) {
      const std::uint64_t offset = value - run.first_value;
      character = choose(less_mask(run.last - run.first, offset), character, run.first + offset);
    }
    return static_cast<std::uint8_t>(character);
  }

  static std::uint64_t value_of(char character) noexcept {
    std::uint64_t value = no_digit;
    for (const DigitRun& run : Alphabet::runs) {
      const std::uint64_t offset = static_cast<std::uint8_t>(character) - run.first;
      value = choose(less_mask(run.last - run.first, offset), value, run.first_value + offset);
    }
    return value;
  }

  /// The position after the white space at `at`. If `inside` a word, white space is skipped only if
  /// it has a line break or ends the text, so wrapped text is read but two words are never joined.
  static std::size_t skip_space(std::string_view text, std::size_t at, bool inside) noexcept {
    std::size_t end = at;
    bool breaks_line = false;
    for (char c = 0; c = public_char_at(text, end), c == ' ' || (c >= '\t' && c <= '\r'); ++end) {
      breaks_line = breaks_line || c == '\n' || c == '\r';
    }
    return !inside || breaks_line || end == text.size() ? end : at;
  }

  /// After the digits comes all of the padding or none, and then only white space.
  static std::optional<TextError> check_end(std::string_view text, std::size_t at,
                                            std::size_t padding) noexcept {
    std::size_t seen = 0;
    for (; seen < padding && public_char_at(text, at) == '='; ++seen)
      at = skip_space(text, at + 1, false);
    if ((seen != 0 && seen != padding) || (bits == 6 && public_char_at(text, at) == '='))
      return TextError{bad_padding, at};
    if (at == text.size()) return std::nullopt;
    return TextError{public_char_at(text, at) == 'A' ? too_long : bad_character, at};
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
