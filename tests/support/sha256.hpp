// SHA-256 of FIPS 180-4, to compare regenerated known-answer files with their published digests.
#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>

#include "hex.hpp"

namespace support {

/// The digest in lower-case hexadecimal.
inline std::string sha256(std::string message) {
  // The constants are the first fractional bits of the square and cube roots of primes.
  const auto fraction = [](double root) {
    return static_cast<std::uint32_t>((root - std::floor(root)) * 0x1p32);
  };
  std::array<std::uint32_t, 8> state{};
  std::array<std::uint32_t, 64> constants{};
  for (std::size_t found = 0, n = 2; found < constants.size(); ++n) {
    std::size_t divisor = 2;
    while (n % divisor != 0) ++divisor;
    if (divisor < n) continue;
    if (found < state.size()) state[found] = fraction(std::sqrt(static_cast<double>(n)));
    constants[found++] = fraction(std::cbrt(static_cast<double>(n)));
  }

  const std::uint64_t bits = 8 * message.size();
  message += '\x80';
  while (message.size() % 64 != 56) message += '\0';
  for (int shift = 56; shift >= 0; shift -= 8) message += static_cast<char>(bits >> shift);

  using std::rotr;
  for (std::size_t block = 0; block < message.size(); block += 64) {
    std::array<std::uint32_t, 64> w{};
    for (std::size_t i = 0; i < 64; ++i) {
      w[i / 4] = w[i / 4] << 8 | static_cast<std::uint8_t>(message[block + i]);
    }
    for (std::size_t i = 16; i < 64; ++i) {
      w[i] = w[i - 16] + (rotr(w[i - 15], 7) ^ rotr(w[i - 15], 18) ^ w[i - 15] >> 3) + w[i - 7] +
             (rotr(w[i - 2], 17) ^ rotr(w[i - 2], 19) ^ w[i - 2] >> 10);
    }
    auto working = state;
    for (std::size_t i = 0; i < 64; ++i) {
      const auto [a, b, c, d, e, f, g, h] = working;
      const std::uint32_t first =
          h + (rotr(e, 6) ^ rotr(e, 11) ^ rotr(e, 25)) + ((e & f) ^ (~e & g)) + constants[i] + w[i];
      const std::uint32_t second =
          (rotr(a, 2) ^ rotr(a, 13) ^ rotr(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
      working = {first + second, a, b, c, d + first, e, f, g};
    }
    for (std::size_t i = 0; i < state.size(); ++i) state[i] += working[i];
  }

  Bytes digest;
  for (const std::uint32_t word : state) {
    for (int shift = 24; shift >= 0; shift -= 8)
      digest.push_back(static_cast<std::uint8_t>(word >> shift));
  }
  return hex(digest);
}

}  // namespace support
