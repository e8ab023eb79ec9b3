/// \file
/// The computation that `self_test` runs, and its result for each named prime.
#pragma once

#include <isosimd/field/detail/expression/frame.hpp>
#include <isosimd/field/fp.hpp>
#include <isosimd/field/named_primes.hpp>
#include <isosimd/field/predicates.hpp>
#include <isosimd/field/together.hpp>
#include <isosimd/simd/shake.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <tuple>

namespace isosimd::inline ISOSIMD_TARGET::detail {
/// The first word of the digest below, from a computation with Python's integers and hashlib.
template <class P>
inline constexpr std::uint64_t self_test_answer = 0;
template <>
inline constexpr std::uint64_t self_test_answer<P434> = 0x557fe03fdb9554c0;
template <>
inline constexpr std::uint64_t self_test_answer<P503> = 0xc648be725f1ed667;
template <>
inline constexpr std::uint64_t self_test_answer<P610> = 0x5f6ce4668052c96e;
template <>
inline constexpr std::uint64_t self_test_answer<P751> = 0x7f19aff6e5fce8c7;
template <>
inline constexpr std::uint64_t self_test_answer<P511> = 0x1420c9c4d14fd658;
template <>
inline constexpr std::uint64_t self_test_answer<P1020> = 0xdb226b1e448bbbb3;
template <>
inline constexpr std::uint64_t self_test_answer<P2047> = 0xb0fee7749184a723;
template <>
inline constexpr std::uint64_t self_test_answer<P4095> = 0xea00575d78bf0d0f;
template <>
inline constexpr std::uint64_t self_test_answer<P326> = 0x3a45ac22e5a9ffd2;
template <>
inline constexpr std::uint64_t self_test_answer<P505> = 0xb80204029b239749;
template <>
inline constexpr std::uint64_t self_test_answer<P669> = 0x1934505802de6159;
template <class P>
inline constexpr std::uint64_t self_test_answer<WithSpareLimb<P>> = self_test_answer<P>;

/// Hashes eight values after a formula that uses every operation of a backend. F computes `lanes`
/// of them at a time, so every layout gives the same digest.
template <class F>
ISOSIMD_NOINLINE std::uint64_t self_test_digest() {
  constexpr std::size_t values = 8;
  constexpr int steps = 2 + 8'000'000 / (F::Prime::bits * F::Prime::bits);
  Shake256 digest;
  for (std::size_t first = 0; first < values; first += F::lanes) {
    std::array<std::uint8_t, F::lanes> seeds{};
    std::array<typename F::Bytes, F::lanes> bytes{};
    std::array<std::span<const std::uint8_t>, F::lanes> inputs;
    std::array<std::span<std::uint8_t>, F::lanes> outputs;
    for (std::size_t lane = 0; lane < F::lanes; ++lane) {
      seeds[lane] = static_cast<std::uint8_t>(first + lane);
      inputs[lane] = std::span(seeds).subspan(lane, 1);
      outputs[lane] = std::span(bytes[lane]).first(bytes[lane].size() - 1);
    }
    Shake256Lanes<F::lanes> shake;
    shake.absorb(inputs);
    shake.squeeze(outputs);

    F x = F::from_bytes_masked(bytes).value;
    F y = F::one();
    for (int step = 0; step < steps; ++step) {
      assign_together(std::tie(x, y), (x + y) * (x - y), x * y - y * y);
      y = square(x) + y + F::one();
    }
    conditional_swap(is_square(x), x, y);
    for (const auto& lane : x.to_bytes()) digest.absorb(lane);
  }
  std::array<std::uint8_t, 8> word{};
  digest.squeeze(word);
  return words_from_bytes<1>(word)[0];
}

template <class F>
bool gives_self_test_answer() {
  std::uint64_t digest = 0;
  run_and_wipe<F>([&] { digest = self_test_digest<F>(); });
  return digest == self_test_answer<typename F::Prime>;
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
