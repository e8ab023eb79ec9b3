/// \file
/// The floating-point modes of AArch64, and its hint for a thread that polls.
#pragma once

#include <isosimd/detail/core/config.hpp>

#include <cstdint>

namespace isosimd::inline ISOSIMD_TARGET::detail {

struct FloatControl {
  struct State {
    std::uint64_t control;  ///< FPCR
    std::uint64_t status;   ///< FPSR
  };
  static constexpr std::uint64_t rounding_and_traps = 0xc09f00;
  static constexpr std::uint64_t inexact = 0x10;

  static State read() {
    State state{};
    asm volatile("mrs %0, fpcr\n\tmrs %1, fpsr"
                 : "=r"(state.control), "=r"(state.status)::"memory");
    return state;
  }
  static void write(State state) {
    asm volatile("msr fpcr, %0\n\tmsr fpsr, %1"
                 :
                 : "r"(state.control), "r"(state.status)
                 : "memory");
  }
  static State suitable(State state) {
    return {state.control & ~rounding_and_traps, state.status | inexact};
  }
  static bool suits(State state) {
    return (state.control & rounding_and_traps) == 0 && (state.status & inexact) != 0;
  }
};

inline void pause_core() { asm volatile("isb"); }

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
