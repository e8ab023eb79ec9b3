/// \file
/// Sources of random bytes.
#pragma once

#include <isosimd/core/detail/config.hpp>
#include <isosimd/core/detail/system.hpp>

#include <concepts>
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
    return detail::fill_with_entropy(bytes);
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET
