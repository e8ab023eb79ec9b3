/// \file
/// The floating-point modes of any other processor, through the C library.
#pragma once

#include <isosimd/detail/core/config.hpp>

#if !defined(__x86_64__) && !defined(__aarch64__)
#include <cfenv>

namespace isosimd::inline ISOSIMD_TARGET::detail {

struct FloatControl {
  using State = std::fenv_t;

  static State read() {
    State state;
    std::fegetenv(&state);
    return state;
  }
  static void write(const State& state) { std::fesetenv(&state); }
  static State suitable(const State&) {
    std::fesetenv(FE_DFL_ENV);
    return read();
  }
  static bool suits(const State&) { return false; }
};

inline void pause_core() {}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
#endif
