/// \file
/// The limit on a call's threads.
#pragma once

#include <isosimd/core/detail/config.hpp>

namespace isosimd::inline ISOSIMD_TARGET {

/// How many threads a batch may use, the caller's included. `Threads{0}` means every core.
struct Threads {
  unsigned count = 1;  ///< The limit.
};

}  // namespace isosimd::inline ISOSIMD_TARGET
