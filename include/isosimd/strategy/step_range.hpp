/// \file
/// Consecutive steps of a chain.
#pragma once

#include <isosimd/core/detail/config.hpp>

#include <cstddef>

namespace isosimd::inline ISOSIMD_TARGET {

/// The steps `first` to `last - 1` of a chain. The point that generates their kernel has the
/// product of their degrees as its order.
struct StepRange {
  std::size_t first = 0;  ///< The first step.
  std::size_t last = 0;   ///< The step after the last.

  /// The number of steps.
  [[nodiscard]] constexpr std::size_t size() const { return last - first; }
  /// Compares every member.
  friend constexpr bool operator==(StepRange, StepRange) = default;
};

}  // namespace isosimd::inline ISOSIMD_TARGET
