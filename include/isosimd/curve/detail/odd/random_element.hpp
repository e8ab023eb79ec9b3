/// \file
/// Bytes and field elements from a SHAKE256 stream in each lane.
#pragma once

#include <isosimd/core/detail/integer/words.hpp>
#include <isosimd/simd/shake.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace isosimd::inline ISOSIMD_TARGET::detail {

template <std::size_t Size, std::size_t Lanes>
std::array<std::array<std::uint8_t, Size>, Lanes> squeezed(Shake256Lanes<Lanes>& shake) {
  std::array<std::array<std::uint8_t, Size>, Lanes> bytes{};
  std::array<std::span<std::uint8_t>, Lanes> outputs;
  for (std::size_t lane = 0; lane < Lanes; ++lane) outputs[lane] = bytes[lane];
  shake.squeeze(outputs);
  return bytes;
}

/// Uniform among the numbers that have one bit fewer than p, which are more than half of the field.
template <class F>
F squeezed_element(Shake256Lanes<F::lanes>& shake) {
  auto bytes = squeezed<sizeof(typename F::Bytes)>(shake);
  for (auto& lane : bytes)
    lane.back() &= static_cast<std::uint8_t>(low_bits_mask((F::Prime::bits - 1) % 8));
  return F::from_bytes_masked(bytes).value;
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
