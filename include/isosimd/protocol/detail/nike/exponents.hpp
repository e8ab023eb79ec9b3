/// \file
/// Secret exponents, a signed byte per prime, in constant time.
#pragma once

#include <isosimd/core/detail/constant_time.hpp>

#include <cstddef>
#include <cstdint>
#include <span>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// All ones for a negative exponent.
inline std::uint64_t exponent_sign(std::uint8_t exponent) {
  return mask_from_bit(std::uint64_t{exponent} >> 7);
}

inline std::uint64_t exponent_size(std::uint8_t exponent) {
  const std::uint64_t negative = exponent_sign(exponent);
  return ((exponent ^ negative) - negative) & 0xff;
}

/// If `mask` is set, moves the exponent one step towards zero. Zero counts as positive and becomes
/// -1, so that the dummy-free style's next isogeny cancels this one.
inline void spend_exponent(std::uint8_t& exponent, std::uint64_t mask) {
  exponent = static_cast<std::uint8_t>(exponent - ((exponent_sign(exponent) | 1) & mask));
}

/// The packed form has two exponents in each byte, the first in the high nibble.
constexpr int nibble_shift(std::size_t index) { return index % 2 == 0 ? 4 : 0; }

/// `packed` must be zero on entry.
inline void pack_exponents(std::span<std::uint8_t> packed,
                           std::span<const std::uint8_t> exponents) {
  for (std::size_t i = 0; i < exponents.size(); ++i)
    packed[i / 2] |= static_cast<std::uint8_t>((exponents[i] & 15) << nibble_shift(i));
}

inline void unpack_exponents(std::span<std::uint8_t> exponents,
                             std::span<const std::uint8_t> packed) {
  for (std::size_t i = 0; i < exponents.size(); ++i) {
    const int nibble = packed[i / 2] >> nibble_shift(i) & 15;
    exponents[i] = static_cast<std::uint8_t>((nibble ^ 8) - 8);  // Extends the sign.
  }
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
