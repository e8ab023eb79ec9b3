/// \file
/// The secret randomness of key generation and of an action, expanded from one seed.
#pragma once

#include <isosimd/core/detail/integer/words.hpp>
#include <isosimd/core/secret.hpp>
#include <isosimd/curve/detail/odd/random_element.hpp>
#include <isosimd/simd/shake.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace isosimd::inline ISOSIMD_TARGET::detail {

inline constexpr std::size_t seed_size = 32;
using Seed = SecretBytes<seed_size>;

constexpr std::array<std::uint8_t, 8> word_bytes(std::uint64_t word) {
  std::array<std::uint8_t, 8> bytes{};
  words_to_bytes(bytes, Words<1>{word});
  return bytes;
}

/// Domain separation: one seed gives unrelated streams in different key spaces.
template <class KeySpace>
void absorb_key_space(Shake256& shake) {
  constexpr std::string_view label = KeySpace::label;
  shake.absorb({reinterpret_cast<const std::uint8_t*>(label.data()), label.size()});
  for (const std::uint64_t word : KeySpace::Prime::value) shake.absorb(word_bytes(word));
  shake.absorb(KeySpace::description);
}

/// The seed for one group's random points and coins. It is a hash of the call's seed and of
/// everything that the group's computation depends on. So even if the call's seed repeats or is
/// known, the same randomness recurs only in the very same computation, which reveals nothing new.
/// Lanes influence each other's rounds, so the hash covers the keys and curves of all lanes.
template <class Action, class Keys, class Curves>
ISOSIMD_NOINLINE Seed hedged_seed(const Seed& seed, std::size_t items, const Keys& keys,
                                  const Curves& curves) {
  Shake256 shake;
  // No key space's label starts with the byte `variant`, so this hash differs from a `KeyStream`.
  shake.absorb(word_bytes(keys.size() << 8 | Action::variant));
  absorb_key_space<typename Action::KeySpace>(shake);
  shake.absorb(seed);
  // A spare lane has the same bytes as a repeated item, but is computed differently.
  shake.absorb(word_bytes(items));
  for (const auto& key : keys) shake.absorb(key);
  for (const auto& curve : curves) shake.absorb(curve);
  Seed result;
  shake.squeeze(result);
  return result;
}

/// The stream from which a secret key is sampled. It must never change: see docs/guides/formats.md.
class KeyStream {
 public:
  template <class KeySpace>
  static KeyStream of(std::span<const std::uint8_t, 32> seed) {
    KeyStream stream;
    absorb_key_space<KeySpace>(stream.shake_);
    stream.shake_.absorb(seed);
    return stream;
  }

  /// A uniform number below a public limit, by rejection sampling. A rejected sample says nothing
  /// about the one that is kept.
  std::uint64_t below(std::uint64_t limit) {
    const std::uint64_t mask = limit == 1 ? 0 : low_bits_mask(bit_length_vartime(limit - 1));
    for (SecretBytes<8> bytes;;) {
      shake_.squeeze(bytes);
      const std::uint64_t sample = words_from_bytes<1>(bytes)[0] & mask;
      if (declassify(less_mask(sample, limit)) != 0) return sample;
    }
  }

 private:
  Shake256 shake_;
};

/// A stream for each lane of an action.
template <std::size_t Lanes>
class LaneRandom {
 public:
  /// Lane i's stream is SHAKE256(seed, name(i)). Each stream of one seed needs its own name.
  template <class Name>
  LaneRandom(const Seed& seed, Name name) {
    std::array<std::span<const std::uint8_t>, Lanes> inputs;
    inputs.fill(seed);
    shake_.absorb(inputs);
    std::array<std::array<std::uint8_t, 8>, Lanes> names{};
    for (std::size_t lane = 0; lane < Lanes; ++lane)
      inputs[lane] = names[lane] = word_bytes(name(lane));
    shake_.absorb(inputs);
  }

  std::array<std::uint64_t, Lanes> words() {
    const auto bytes = squeezed<8>(shake_);
    std::array<std::uint64_t, Lanes> result{};
    for (std::size_t lane = 0; lane < Lanes; ++lane)
      result[lane] = words_from_bytes<1>(bytes[lane])[0];
    return result;
  }

  /// A random element below 2^(bits - 1). That covers u or -u for every u, which is enough, since
  /// Elligator gives both the same points.
  template <class F>
  F element() {
    return squeezed_element<F>(shake_);
  }

 private:
  Shake256Lanes<Lanes> shake_;
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
