/// \file
/// The floating-point modes of x86-64, and its hint for a thread that polls.
#pragma once

#include <isosimd/detail/core/config.hpp>

#include <cstdint>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// MXCSR.
struct FloatControl {
  using State = std::uint32_t;
  static constexpr State rounding = 0x6000;
  static constexpr State masks_and_inexact = 0x1fa0;

  static State read() {
    State state = 0;
    asm volatile("stmxcsr %0" : "=m"(state) : : "memory");
    return state;
  }
  static void write(State state) { asm volatile("ldmxcsr %0" : : "m"(state) : "memory"); }
  static State suitable(State state) { return (state & ~rounding) | masks_and_inexact; }
  static bool suits(State state) { return state == suitable(state); }
};

inline void pause_core() { __builtin_ia32_pause(); }

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
