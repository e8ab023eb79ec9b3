/// \file
/// Secret exponents, a signed byte per prime, in constant time.
#pragma once

#include <isosimd/detail/core/constant_time.hpp>

#include <cstdint>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// All ones for a negative exponent.
inline std::uint64_t exponent_sign(std::uint8_t exponent) {
  return mask_from_bit(std::uint64_t{exponent} >> 7);
}

inline std::uint64_t exponent_size(std::uint8_t exponent) {
  const std::uint64_t negative = exponent_sign(exponent);
  return ((exponent ^ negative) - negative) & 0xff;
}

/// Where the mask is set, accounts for one isogeny in the exponent's direction; zero counts as
/// positive.
inline void spend_exponent(std::uint8_t& exponent, std::uint64_t mask) {
  exponent = static_cast<std::uint8_t>(exponent - ((exponent_sign(exponent) | 1) & mask));
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
