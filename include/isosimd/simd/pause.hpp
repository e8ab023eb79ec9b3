/// \file
/// The processor's hint for a thread that polls.
#pragma once

#include <isosimd/core/config.hpp>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Leaves the core's units to a sibling hardware thread for some tens of cycles.
inline void pause_core() {
#if defined(__x86_64__)
  __builtin_ia32_pause();
#elif defined(__aarch64__)
  asm volatile("isb");
#endif
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
