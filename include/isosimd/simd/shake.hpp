/// \file
/// SHAKE256 of FIPS 202, for one message or for several side by side.
#pragma once

#include <isosimd/core/detail/config.hpp>
#include <isosimd/core/secret.hpp>
#include <isosimd/simd/detail/sponge.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace isosimd::inline ISOSIMD_TARGET {

/// `N` independent SHAKE256 streams that advance in step, for any `N` on any target. Absorb any
/// number of times, then squeeze any number of times. In each call the spans must be equally long.
/// A copy continues on its own. The destructor wipes the state.
template <std::size_t N>
class Shake256Lanes : public detail::PrintsAsSecret {
  static_assert(N > 0, "Shake256Lanes needs at least one lane");

 public:
  /// Appends `inputs[lane]` to the message of each lane.
  void absorb(const std::array<std::span<const std::uint8_t>, N>& inputs) noexcept {
    sponge_.absorb(inputs);
  }

  /// Fills `outputs[lane]` with the next bytes of each lane's stream.
  void squeeze(const std::array<std::span<std::uint8_t>, N>& outputs) noexcept {
    sponge_.squeeze(outputs);
  }

 private:
  detail::Sponge<N> sponge_;
};

/// One SHAKE256 stream. Absorb any number of times, then squeeze any number of times. The
/// destructor wipes the state.
class Shake256 : public detail::PrintsAsSecret {
 public:
  /// Appends `input` to the message.
  void absorb(std::span<const std::uint8_t> input) noexcept { lane_.absorb({input}); }
  /// Fills `output` with the next bytes of the stream.
  void squeeze(std::span<std::uint8_t> output) noexcept { lane_.squeeze({output}); }

 private:
  Shake256Lanes<1> lane_;
};

}  // namespace isosimd::inline ISOSIMD_TARGET
