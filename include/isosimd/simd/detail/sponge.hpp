/// \file
/// The sponge construction of SHAKE256 (FIPS 202, section 4), on several states in step.
#pragma once

#include <isosimd/core/detail/fail.hpp>
#include <isosimd/core/detail/wipe.hpp>
#include <isosimd/simd/detail/keccak.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The implementation of `Shake256Lanes<N>`.
template <std::size_t N>
class Sponge {
 public:
  Sponge() noexcept {
    require_vector_length();
    wipe(&states_, sizeof states_);
  }
  Sponge(const Sponge&) = default;
  Sponge(Sponge&&) noexcept = default;
  Sponge& operator=(const Sponge&) = default;
  Sponge& operator=(Sponge&&) noexcept = default;
  ~Sponge() { wipe(&states_, sizeof states_); }

  ISOSIMD_NOINLINE void absorb(
      const std::array<std::span<const std::uint8_t>, N>& inputs) noexcept {
    if (squeezing_) fail("SHAKE256 cannot absorb after it has squeezed.");
    run(position_ + inputs[0].size() > rate,
        [&] { transfer(inputs, [](std::uint8_t& state, std::uint8_t input) { state ^= input; }); });
  }

  ISOSIMD_NOINLINE void squeeze(const std::array<std::span<std::uint8_t>, N>& outputs) noexcept {
    run(!squeezing_ || position_ + outputs[0].size() > rate, [&] {
      if (!squeezing_) pad();
      transfer(outputs, [](std::uint8_t state, std::uint8_t& output) { output = state; });
    });
  }

 private:
  /// The states that one permutation handles, and the bytes of a block.
  static constexpr std::size_t width = N == 1 ? 1 : register_lanes(8);
  static constexpr std::size_t rate = 136;

  /// A permutation leaves copies of the state in registers and on the stack, so those are wiped.
  /// Other work handles one byte at a time, and skips that cost.
  template <class Work>
  static void run(bool permutes, Work work) noexcept {
    constexpr std::size_t stack = 1024 + 4 * sizeof(keccak::State<int{width}>);
    permutes ? without_trace<stack>(work) : work();
  }

  std::uint8_t& state_byte(std::size_t lane, std::size_t index) noexcept {
    auto* word = reinterpret_cast<std::uint8_t*>(&states_[lane / width].words[index / 8]);
    return word[lane % width * 8 + index % 8];
  }

  void permute_if_full() noexcept {
    if (position_ < rate) return;
    for (auto& state : states_) keccak::permute(state);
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

  /// Calls visit(state byte, span byte) for each byte of `spans`, and permutes between blocks.
  template <class Spans, class Visit>
  void transfer(const Spans& spans, Visit visit) noexcept {
    const std::size_t size = spans[0].size();
    for (const auto& span : spans) {
      if (span.size() != size) fail("the lanes of SHAKE256 need spans of one length.");
    }
    for (std::size_t done = 0; done < size;) {
      permute_if_full();
      const std::size_t start = position_;
      const std::size_t count = std::min(rate - start, size - done);
      for (std::size_t lane = 0; lane < N; ++lane) {
        const auto bytes = spans[lane].subspan(done, count);
        for (std::size_t i = 0; i < count; ++i) visit(state_byte(lane, start + i), bytes[i]);
      }
      position_ += count;
      done += count;
    }
  }

  keccak::State<int{width}> states_[(N + width - 1) / width];
  std::size_t position_ = 0;
  bool squeezing_ = false;
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
