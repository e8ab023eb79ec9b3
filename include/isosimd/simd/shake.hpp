/// \file
/// SHAKE256 of FIPS 202, for one message or for several side by side.
#pragma once

#include <isosimd/core/result.hpp>
#include <isosimd/core/secret.hpp>
#include <isosimd/detail/core/config.hpp>
#include <isosimd/detail/core/fail.hpp>
#include <isosimd/detail/hash/keccak.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace isosimd::inline ISOSIMD_TARGET {

/// `N` independent SHAKE256 streams that advance in step, for any `N` on any target. Absorb any
/// number of times, then squeeze any number of times. In each call the spans must be equally long.
/// The state is wiped when it dies.
template <std::size_t N>
class Shake256Lanes : public detail::PrintsAsSecret {
  static_assert(N > 0, "Shake256Lanes needs at least one lane");

 public:
  /// @{
  /// A new object has absorbed nothing; a copy continues on its own.
  Shake256Lanes() noexcept {
    detail::require_vector_length();
    detail::wipe(&states_, sizeof states_);
  }
  Shake256Lanes(const Shake256Lanes&) = default;
  Shake256Lanes(Shake256Lanes&&) noexcept = default;
  Shake256Lanes& operator=(const Shake256Lanes&) = default;
  Shake256Lanes& operator=(Shake256Lanes&&) noexcept = default;
  /// @}
  ~Shake256Lanes() { detail::wipe(&states_, sizeof states_); }

  /// Appends `inputs[lane]` to the message of each lane.
  ISOSIMD_NOINLINE void absorb(
      const std::array<std::span<const std::uint8_t>, N>& inputs) noexcept {
    if (squeezing_) detail::fail("SHAKE256 cannot absorb after it has squeezed.");
    transfer(inputs, [](std::uint8_t& state, std::uint8_t input) { state ^= input; });
  }

  /// Fills `outputs[lane]` with the next bytes of each lane's stream.
  ISOSIMD_NOINLINE void squeeze(const std::array<std::span<std::uint8_t>, N>& outputs) noexcept {
    if (!squeezing_) pad();
    transfer(outputs, [](std::uint8_t state, std::uint8_t& output) { output = state; });
  }

 private:
  static constexpr std::size_t width = N == 1 ? 1 : detail::register_lanes(8);
  static constexpr std::size_t rate = 136;

  std::uint8_t& state_byte(std::size_t lane, std::size_t index) noexcept {
    auto* word = reinterpret_cast<std::uint8_t*>(&states_[lane / width].words[index / 8]);
    return word[lane % width * 8 + index % 8];
  }

  void permute_if_full() noexcept {
    if (position_ < rate) return;
    for (auto& state : states_) detail::keccak::permute(state);
    position_ = 0;
  }

  void pad() noexcept {
    permute_if_full();
    for (std::size_t lane = 0; lane < N; ++lane) {
      state_byte(lane, position_) ^= 0x1f;
      state_byte(lane, rate - 1) ^= 0x80;
    }
    position_ = rate;
    squeezing_ = true;
  }

  /// Pairs each byte of `spans` with the next byte of its lane's state.
  template <class Spans, class Pair>
  void transfer(const Spans& spans, Pair pair) noexcept {
    const std::size_t size = spans[0].size();
    for (const auto& span : spans) {
      if (span.size() != size) detail::fail("the lanes of SHAKE256 need spans of one length.");
    }
    for (std::size_t done = 0; done < size;) {
      permute_if_full();
      const std::size_t start = position_;
      const std::size_t count = std::min(rate - start, size - done);
      for (std::size_t lane = 0; lane < N; ++lane) {
        const auto bytes = spans[lane].subspan(done, count);
        for (std::size_t i = 0; i < count; ++i) pair(state_byte(lane, start + i), bytes[i]);
      }
      position_ += count;
      done += count;
    }
  }

  detail::keccak::State<int{width}> states_[(N + width - 1) / width];
  std::size_t position_ = 0;
  bool squeezing_ = false;
};

/// One SHAKE256 stream. Absorb any number of times, then squeeze any number of times. The state is
/// wiped when it dies.
class Shake256 : public detail::PrintsAsSecret {
 public:
  /// Appends `input` to the message.
  void absorb(std::span<const std::uint8_t> input) noexcept { lane_.absorb({input}); }
  /// Fills `output` with the next bytes of the stream.
  void squeeze(std::span<std::uint8_t> output) noexcept { lane_.squeeze({output}); }

 private:
  Shake256Lanes<1> lane_;
};

namespace detail {

/// A secret becomes its own SHAKE256, of the same length.
inline void hash_in_place(std::span<std::uint8_t> secret) {
  without_trace([&] {
    Shake256 shake;
    shake.absorb(secret);
    shake.squeeze(secret);
  });
}

}  // namespace detail

}  // namespace isosimd::inline ISOSIMD_TARGET
