/// \file
/// Sources of random bytes.
#pragma once

#include <isosimd/detail/core/cancellation.hpp>
#include <isosimd/detail/core/config.hpp>

#include <unistd.h>
#if defined(__APPLE__)
#include <sys/random.h>  // Everywhere else, getentropy is in unistd.h.
#endif

#include <concepts>
#include <cstddef>
#include <cstdint>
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
    const detail::Uncancellable uncancellable;
    while (!bytes.empty()) {
      const std::size_t size = bytes.size() < 256 ? bytes.size() : 256;  // getentropy's limit
      if (::getentropy(bytes.data(), size) != 0) return false;
      bytes = bytes.subspan(size);
    }
    return true;
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET
