/// \file
/// The secret randomness of key generation and of an action, expanded from one seed.
#pragma once

#include <isosimd/core/random.hpp>
#include <isosimd/core/result.hpp>
#include <isosimd/core/secret.hpp>
#include <isosimd/detail/integer/words.hpp>
#include <isosimd/detail/odd/random_element.hpp>
#include <isosimd/simd/shake.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace isosimd::inline ISOSIMD_TARGET::detail {

using Seed = SecretBytes<32>;

template <RandomSource Source>
Result<Seed> draw_seed(Source& source) {
  Seed seed;
  if (!source(std::span<std::uint8_t>(seed))) return Error::random_source_failed;
  return seed;
}

constexpr std::array<std::uint8_t, 8> word_bytes(std::uint64_t word) {
  std::array<std::uint8_t, 8> bytes{};
  words_to_bytes(bytes, Words<1>{word});
  return bytes;
}

/// Tells key spaces apart, so that one seed gives them unrelated streams.
template <class KeySpace>
void absorb_key_space(Shake256& shake) {
  constexpr std::string_view label = KeySpace::label;
  shake.absorb({reinterpret_cast<const std::uint8_t*>(label.data()), label.size()});
  for (const std::uint64_t word : KeySpace::Prime::value) shake.absorb(word_bytes(word));
  shake.absorb(KeySpace::description);
}

/// The seed of one group's points and coins: a hash of the call's seed and of everything that the
/// group's walks depend on. So a seed that repeats, or is known, gives the same randomness only to
/// the very same computation, which shows nothing new. Lanes influence each other's rounds, which
/// is why every key and curve enters every lane's stream.
template <class Action, class Keys, class Curves>
ISOSIMD_NOINLINE Seed hedged(const Seed& seed, std::size_t items, const Keys& keys,
                             const Curves& curves) {
  Shake256 shake;
  shake.absorb(word_bytes(keys.size() << 8 | Action::variant));  // No label starts with this byte.
  absorb_key_space<typename Action::KeySpace>(shake);
  shake.absorb(seed);
  shake.absorb(word_bytes(items));  // Padding lanes look like repeated items, but walk otherwise.
  for (const auto& key : keys) shake.absorb(key);
  for (const auto& curve : curves) shake.absorb(curve);
  Seed result;
  shake.squeeze(result);
  return result;
}

/// The stream from which a secret key is sampled. docs/guides/formats.md fixes it for good.
class KeyStream {
 public:
  template <class KeySpace>
  static KeyStream of(std::span<const std::uint8_t, 32> seed) {
    KeyStream stream;
    absorb_key_space<KeySpace>(stream.shake_);
    stream.shake_.absorb(seed);
    return stream;
  }

  /// Uniform below a public limit. A rejected sample says nothing about the one that is kept.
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

template <class KeySpace>
void sample_key(std::span<std::uint8_t, KeySpace::size> exponents,
                std::span<const std::uint8_t, 32> seed) {
  without_trace([&] { KeySpace::sample(exponents, seed); });
}

/// A stream for each lane of an action.
template <std::size_t Lanes>
class LaneRandom {
 public:
  /// Lane i's stream is named by name(i), which no other stream of this seed may share.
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

  /// Half of the field is enough, since Elligator gives u and -u the same points.
  template <class F>
  F element() {
    return squeezed_element<F>(shake_);
  }

 private:
  Shake256Lanes<Lanes> shake_;
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
