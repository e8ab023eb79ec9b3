// Repeatable randomness for tests and benchmarks.
#pragma once

#include <cstdint>
#include <span>

namespace support {

/// SplitMix64, as a RandomSource and as a standard random bit generator. Never for real keys.
class SeededRandom {
 public:
  using result_type = std::uint64_t;

  explicit SeededRandom(std::uint64_t seed = 1) : state_(seed) {}

  static constexpr result_type min() { return 0; }
  static constexpr result_type max() { return ~result_type{0}; }

  result_type operator()() {
    std::uint64_t z = state_ += 0x9e3779b97f4a7c15;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    return z ^ (z >> 31);
  }

  bool operator()(std::span<std::uint8_t> bytes) {
    for (std::uint8_t& byte : bytes) byte = static_cast<std::uint8_t>((*this)());
    return true;
  }

 private:
  std::uint64_t state_;
};

}  // namespace support
