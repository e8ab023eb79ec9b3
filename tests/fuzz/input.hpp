// What the libFuzzer targets share.
#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <span>

namespace test {

/// libFuzzer saves the input that led to an abort.
inline void expect(bool holds, const char* claim) {
  if (holds) return;
  std::fprintf(stderr, "it is not true that %s\n", claim);
  std::abort();
}

/// The fuzzer's bytes, and then zeros.
struct Input {
  std::span<const std::uint8_t> rest;

  std::uint8_t byte() {
    if (rest.empty()) return 0;
    const std::uint8_t first = rest.front();
    rest = rest.subspan(1);
    return first;
  }

  template <class Bytes>
  Bytes take() {
    Bytes bytes{};
    for (std::uint8_t& each : bytes) each = byte();
    return bytes;
  }
};

}  // namespace test
