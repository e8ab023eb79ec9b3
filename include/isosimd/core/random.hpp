/// \file
/// Sources of random bytes.
#pragma once

#include <sys/random.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <isosimd/core/config.hpp>
#include <span>

namespace isosimd::inline ISOSIMD_TARGET {

/// A callable that fills a span with random bytes and returns whether it could. The result must be
/// a `bool`, so that a C function that returns 0 for success is not misread.
template <class Source>
concept RandomSource = requires(Source& source, std::span<std::uint8_t> bytes) {
  { source(bytes) } -> std::same_as<bool>;
};

/// The operating system's generator. It keeps no state, so threads may share it and a forked child
/// never repeats its parent.
struct SystemRandom {
  /// Fills `bytes`, or returns `false`.
  [[nodiscard]] bool operator()(std::span<std::uint8_t> bytes) const noexcept {
    while (!bytes.empty()) {
#ifdef __linux__
      const auto filled = ::getrandom(bytes.data(), bytes.size(), 0);
      if (filled < 0 && errno == EINTR) continue;
      if (filled <= 0) return false;
#else
      const std::size_t filled = std::min<std::size_t>(bytes.size(), 256);  // its limit
      if (::getentropy(bytes.data(), filled) != 0) return false;
#endif
      bytes = bytes.subspan(static_cast<std::size_t>(filled));
    }
    return true;
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET
