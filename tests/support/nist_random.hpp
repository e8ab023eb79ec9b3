// The generator behind NIST's known-answer files. It is not constant-time: never for real keys.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

namespace support {

/// AES-256 CTR_DRBG of SP 800-90A, without a derivation function or personalisation.
class NistRandom {
 public:
  using Seed = std::array<std::uint8_t, 48>;

  explicit NistRandom(const Seed& seed) { update(seed); }

  bool operator()(std::span<std::uint8_t> bytes) {
    fill(bytes);
    update({});
    return true;
  }

 private:
  using Block = std::array<std::uint8_t, 16>;

  static constexpr std::uint8_t twice(std::uint8_t x) {
    return static_cast<std::uint8_t>(x << 1 ^ (x >> 7) * 0x1b);
  }

  /// An affine map of the inverse in GF(256), which the powers of 3 give.
  static std::uint8_t substitute(std::uint8_t byte) {
    static constexpr auto table = [] {
      std::array<std::uint8_t, 256> powers{1};
      for (std::size_t i = 1; i < 256; ++i) powers[i] = powers[i - 1] ^ twice(powers[i - 1]);
      std::array<std::uint8_t, 256> box{};
      box.fill(0x63);
      for (std::size_t i = 0; i < 255; ++i) {
        for (int turn = 0; turn < 5; ++turn) box[powers[i]] ^= std::rotl(powers[255 - i], turn);
      }
      return box;
    }();
    return table[byte];
  }

  [[nodiscard]] Block encrypt(Block state) const {
    std::array<std::uint8_t, 240> keys{};
    std::ranges::copy(key_, keys.begin());
    for (std::size_t i = 32; i < keys.size(); ++i) {
      std::uint8_t byte = keys[i % 32 < 4 ? i / 4 * 4 - 4 + (i + 1) % 4 : i - 4];
      if (i % 16 < 4) byte = substitute(byte);
      if (i % 32 == 0) byte ^= static_cast<std::uint8_t>(1 << (i / 32 - 1));
      keys[i] = keys[i - 32] ^ byte;
    }
    for (std::size_t i = 0; i < 16; ++i) state[i] ^= keys[i];
    for (std::size_t round = 1; round <= 14; ++round) {
      Block shifted{};
      for (std::size_t i = 0; i < 16; ++i) shifted[i] = substitute(state[5 * i % 16]);
      for (std::size_t i = 0; i < 16; ++i) {
        const auto below = [&](std::size_t rows) { return shifted[i / 4 * 4 + (i + rows) % 4]; };
        const int mixed = twice(below(0) ^ below(1)) ^ below(1) ^ below(2) ^ below(3);
        state[i] =
            static_cast<std::uint8_t>((round < 14 ? mixed : shifted[i]) ^ keys[16 * round + i]);
      }
    }
    return state;
  }

  void fill(std::span<std::uint8_t> bytes) {
    for (std::size_t done = 0; done < bytes.size(); done += 16) {
      for (std::size_t i = 16; i-- > 0 && ++counter_[i] == 0;) continue;
      std::copy_n(encrypt(counter_).begin(), std::min<std::size_t>(16, bytes.size() - done),
                  &bytes[done]);
    }
  }

  void update(const Seed& input) {
    Seed next{};
    fill(next);
    for (std::size_t i = 0; i < next.size(); ++i)
      (i < 32 ? key_[i] : counter_[i - 32]) = static_cast<std::uint8_t>(next[i] ^ input[i]);
  }

  std::array<std::uint8_t, 32> key_{};
  Block counter_{};
};

}  // namespace support
