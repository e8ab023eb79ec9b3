/// \file
/// Hashes a secret without making a copy of it.
#pragma once

#include <isosimd/simd/shake.hpp>

#include <cstdint>
#include <span>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Replaces `secret` with as many bytes of its SHAKE256.
inline void hash_in_place(std::span<std::uint8_t> secret) {
  Shake256 shake;
  shake.absorb(secret);
  shake.squeeze(secret);
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
