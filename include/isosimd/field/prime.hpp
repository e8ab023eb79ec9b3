/// \file
/// A prime as a type.
#pragma once

#include <isosimd/detail/integer/words.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>

namespace isosimd::inline ISOSIMD_TARGET {
namespace detail {

/// A decimal or 0x-prefixed hexadecimal number, as a template argument.
template <std::size_t Size>
struct Numeral {
  char text[Size]{};

  // NOLINTNEXTLINE(google-explicit-constructor): written as a string literal.
  constexpr Numeral(const char (&literal)[Size]) {
    for (std::size_t i = 0; i < Size; ++i) text[i] = literal[i];
  }

  using Value = Words<Size / 16 + 1>;

  [[nodiscard]] constexpr std::optional<Value> parsed() const {
    std::string_view digits(text, Size - 1);
    const bool hexadecimal = digits.starts_with("0x") || digits.starts_with("0X");
    if (hexadecimal) digits.remove_prefix(2);
    if (digits.empty()) return std::nullopt;

    Value value{};
    // Decimal digits go in 19 at a time, which keeps a long prime within Clang's step limit.
    std::uint64_t pending = 0;
    std::uint64_t scale = 1;
    for (int position = 4 * static_cast<int>(digits.size()); const char c : digits) {
      const int letter = (c | 0x20) - 'a';
      const bool is_letter = hexadecimal && letter >= 0 && letter < 6;
      if (!is_letter && (c < '0' || c > '9')) return std::nullopt;
      const auto digit = static_cast<std::uint64_t>(is_letter ? letter + 10 : c - '0');
      if (hexadecimal) {
        set_bits(value, position -= 4, digit);
        continue;
      }
      pending = 10 * pending + digit;
      scale *= 10;
      if (scale == 10'000'000'000'000'000'000U) {
        scale_words(value, std::exchange(scale, 1), std::exchange(pending, 0));
      }
    }
    scale_words(value, scale, pending);
    return value;
  }
};

}  // namespace detail

/// An odd prime, in decimal or as "0x...". Sums, products and natural powers work modulo any odd
/// number. Whatever needs a prime tests it at its first call, and fails with that cause.
template <detail::Numeral Digits>
struct Prime {
 private:
  static constexpr auto number = Digits.parsed();
  static_assert(number.has_value(),
                "a prime is written in decimal, or in hexadecimal after 0x, with nothing else");
  static constexpr auto parsed = number.value_or(typename decltype(Digits)::Value{3});
  static_assert(parsed[0] % 2 == 1 && detail::bit_length_vartime(parsed) > 1,
                "the modulus must be an odd prime");

 public:
  /// The prime's length.
  static constexpr int bits = detail::bit_length_vartime(parsed);
  /// The prime in little-endian 64-bit words.
  static constexpr auto value = detail::resized<detail::words_for(bits)>(parsed);
};

}  // namespace isosimd::inline ISOSIMD_TARGET
