/// \file
/// The contract of processor.hpp on AArch64.
#pragma once

#include <isosimd/core/detail/cached_query.hpp>
#include <isosimd/core/detail/config.hpp>
#include <isosimd/core/detail/system.hpp>

#include <cstdint>

#ifdef __aarch64__
namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Round to nearest, with no traps.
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

/// PSTATE.DIT. Arm promises constant time only while this bit is set. The register is named by its
/// encoding, since an assembler knows the name `dit` only from Armv8.4 on.
struct TimingControl {
  using State = std::uint64_t;
  static constexpr State dit = State{1} << 24;

  /// On a processor without the bit, this reports it as set, so `write` is never called there.
  static State read() {
    State state = dit;
    if (cached_query<has_data_independent_timing>())
      asm volatile("mrs %0, s3_3_c4_c2_5" : "=r"(state) : : "memory");
    return state;
  }
  /// The barriers keep later instructions from starting in the old mode.
  static void write(State state) {
    asm volatile("msr s3_3_c4_c2_5, %0\n\tdsb nsh\n\tisb" : : "r"(state) : "memory");
  }
  static State suitable(State state) { return state | dit; }
  static bool suits(State state) { return state == suitable(state); }
};

/// The attribute skips v8 to v15, whose low 64 bits a callee must preserve. Clobbering them makes
/// the compiler save and reload those bits, and the reload zeroes the rest of each register.
ISOSIMD_OPAQUE ISOSIMD_CLEARS_REGISTERS inline void clear_registers() noexcept {
  asm volatile("" : : : "v8", "v9", "v10", "v11", "v12", "v13", "v14", "v15");
}

inline constexpr bool switches_stacks = true;

ISOSIMD_OPAQUE inline void call_on_stack(void* top, void (*function)(void*) noexcept,
                                         void* argument) noexcept {
  // Taking the frame's address keeps the frame pointer, so a debugger can find the old stack.
  asm volatile("" : : "r"(__builtin_frame_address(0)));
  asm volatile(
      "mov x19, sp\n\t"
      "mov sp, %0\n\t"
      "mov x0, %2\n\t"
      "blr %1\n\t"
      "mov sp, x19"
      :
      : "r"(top), "r"(function), "r"(argument)
      : "x0", "x1", "x2", "x3", "x4", "x5", "x6", "x7", "x8", "x9", "x10", "x11", "x12", "x13",
        "x14", "x15", "x16", "x17", "x19", "x30", "cc", "memory");
}

inline void pause_core() { asm volatile("isb"); }

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
#endif
