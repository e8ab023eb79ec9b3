// Hexadecimal for test data, independent of the library's own codec.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace support {

using Bytes = std::vector<std::uint8_t>;

/// The bytes in lower-case hexadecimal.
inline std::string hex(std::span<const std::uint8_t> bytes) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string text;
  for (const std::uint8_t byte : bytes) text += {digits[byte / 16], digits[byte % 16]};
  return text;
}

/// The bytes that `text` spells, in either case.
inline Bytes unhex(std::string_view text) {
  if (text.size() % 2 != 0 ||
      text.find_first_not_of("0123456789abcdefABCDEF") != std::string_view::npos) {
    throw std::invalid_argument("not hexadecimal: " + std::string(text));
  }
  Bytes bytes(text.size() / 2);
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    bytes[i] =
        static_cast<std::uint8_t>(std::stoi(std::string(text.substr(2 * i, 2)), nullptr, 16));
  }
  return bytes;
}

/// `bytes` as an array, which must have exactly their length.
template <std::size_t N>
std::array<std::uint8_t, N> to_array(std::span<const std::uint8_t> bytes) {
  if (bytes.size() != N) throw std::length_error("test data of the wrong length");
  std::array<std::uint8_t, N> array{};
  std::copy(bytes.begin(), bytes.end(), array.begin());
  return array;
}

}  // namespace support
