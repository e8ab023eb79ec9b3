/// \file
/// One constant-time reader and writer for the alphabets of RFC 4648, and its errors.
#pragma once

#include <isosimd/core/declassify.hpp>
#include <isosimd/core/result.hpp>
#include <isosimd/core/secret.hpp>
#include <isosimd/detail/core/config.hpp>
#include <isosimd/detail/core/constant_time.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace isosimd::inline ISOSIMD_TARGET {

/// Why, and where, a text does not spell the bytes that were expected.
struct TextError {
  /// The kinds of fault.
  enum class Cause : std::uint8_t {
    bad_character,  ///< Not a digit of this encoding.
    too_short,      ///< The digits end early.
    too_long,       ///< There is a digit too many.
    bad_padding,    ///< In base64: a misplaced `=`, or a last digit with stray bits.
  };
  Cause cause;           ///< What is wrong.
  std::size_t position;  ///< The offset of the offending byte in the text, from zero.

  /// Compares cause and position.
  friend bool operator==(const TextError&, const TextError&) = default;
};

/// A sentence that names the cause and the position, and quotes nothing of the text.
[[nodiscard]] inline std::string describe(const TextError& error) {
  constexpr std::array<std::string_view, 4> causes{
      "has a character that is not a digit of this encoding", "is too short: its digits end",
      "is too long: it has a digit too many", "has wrong base64 padding"};
  return "The text " + std::string(causes[static_cast<std::size_t>(error.cause)]) + " at offset " +
         std::to_string(error.position) + ".";
}

/// `N` characters that spell a secret. They are wiped when they die, and only `reveal` shows them.
template <std::size_t N>
class SecretText : public detail::PrintsAsSecret {
 public:
  /// Holds a copy of `characters`.
  explicit SecretText(const SecretBytes<N>& characters) noexcept : characters_(characters) {}
  /// The text, for as long as this object lives.
  [[nodiscard]] std::string_view reveal() const noexcept {
    return {reinterpret_cast<const char*>(characters_.data()), N};
  }

 private:
  SecretBytes<N> characters_;
};

namespace detail {

/// Digits are found by arithmetic on runs of consecutive characters, since a table would be indexed
/// by a secret.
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
    constexpr std::size_t group = bits == 6 ? 4 : 2;  // digits that make whole bytes
    return (digit_count(size) + group - 1) / group * group;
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

 private:
  using enum TextError::Cause;
  static constexpr std::size_t bits = Alphabet::digit_bits;
  static constexpr std::uint64_t no_digit = 1U << bits;

  static constexpr std::size_t digit_count(std::size_t size) noexcept {
    return (8 * size + bits - 1) / bits;
  }

  /// Where runs share values, the last one gives the character.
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

  /// The character at `at` unless it is a digit or past the end, when it is 'A'. Digits are the
  /// only secrets in a text, and where they stand is public.
  static char layout_at(std::string_view text, std::size_t at) noexcept {
    if (at == text.size()) return 'A';
    const std::uint64_t is_layout = equal_mask(value_of(text[at]), no_digit);
    return static_cast<char>(
        declassify(choose(is_layout, static_cast<std::uint8_t>(text[at]), 'A')));
  }

  /// The position after the white space at `at`. Inside the digits it must break a line, so that a
  /// wrapped text is read but two words are never joined.
  static std::size_t skip_space(std::string_view text, std::size_t at, bool inside) noexcept {
    std::size_t end = at;
    bool breaks_line = false;
    for (char c = 0; c = layout_at(text, end), c == ' ' || (c >= '\t' && c <= '\r'); ++end) {
      breaks_line = breaks_line || c == '\n' || c == '\r';
    }
    return !inside || breaks_line || end == text.size() ? end : at;
  }

  static std::optional<TextError> decode_into(std::string_view text,
                                              std::span<std::uint8_t> bytes) noexcept {
    const bool has_mark = layout_at(text, 0) == '\xef' && text.starts_with("\xef\xbb\xbf");
    std::size_t at = skip_space(text, has_mark ? 3 : 0, false);
    const std::size_t digits = digit_count(bytes.size());
    const std::size_t padding = text_size(bytes.size()) - digits;

    std::uint64_t buffer = 0;
    std::size_t held = 0;
    auto out = bytes.begin();
    for (std::size_t digit = 0; digit < digits; ++digit, ++at) {
      const std::size_t next = skip_space(text, at, true);
      if (next == text.size() || (bits == 6 && layout_at(text, next) == '='))
        return TextError{too_short, at};
      at = next;
      if (layout_at(text, at) != 'A') return TextError{bad_character, at};
      buffer = buffer << bits | value_of(text[at]);
      held += bits;
      if (held >= 8) *out++ = static_cast<std::uint8_t>(buffer >> (held -= 8));
    }
    const std::size_t after_digits = skip_space(text, at, false);
    if (after_digits < text.size() && layout_at(text, after_digits) == 'A')
      return TextError{too_long, after_digits};
    if (declassify(zero_mask(buffer & ((1U << held) - 1))) == 0)
      return TextError{bad_padding, at - 1};
    return check_end(text, after_digits, padding);
  }

  /// After the digits comes all of the padding or none, and then only white space.
  static std::optional<TextError> check_end(std::string_view text, std::size_t at,
                                            std::size_t padding) noexcept {
    std::size_t seen = 0;
    for (; seen < padding && layout_at(text, at) == '='; ++seen)
      at = skip_space(text, at + 1, false);
    if ((seen != 0 && seen != padding) || (bits == 6 && layout_at(text, at) == '='))
      return TextError{bad_padding, at};
    if (at == text.size()) return std::nullopt;
    return TextError{layout_at(text, at) == 'A' ? too_long : bad_character, at};
  }
};

}  // namespace detail

}  // namespace isosimd::inline ISOSIMD_TARGET
