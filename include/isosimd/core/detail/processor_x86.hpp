/// \file
/// The contract of processor.hpp on x86-64.
#pragma once

#include <isosimd/core/detail/cached_query.hpp>
#include <isosimd/core/detail/config.hpp>
#include <isosimd/core/detail/system.hpp>

#include <cstdint>

#ifdef __x86_64__
namespace isosimd::inline ISOSIMD_TARGET::detail {

/// MXCSR for arithmetic on doubles: round to nearest, all exceptions masked, and the inexact flag
/// already set, so that no operation changes it.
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

/// MXCSR for constant time. On some Intel processors `vpmuludq` and IFMA take constant time only
/// while it is 0x1fbf ("MXCSR Configuration Dependent Timing"). `FloatControl` accepts that value.
struct TimingControl {
  using State = FloatControl::State;

  static State read() { return FloatControl::read(); }
  /// The fences keep multiplications from being executed out of order across the change.
  static void write(State state) {
    asm volatile("lfence\n\tldmxcsr %0\n\tlfence" : : "m"(state) : "memory");
  }
  static State suitable(State /*state*/) { return 0x1fbf; }
  static bool suits(State state) { return state == suitable(state); }
};

/// Whether the processor has AVX-512VL, and the system saves its registers.
inline bool has_32_vector_registers() {
#ifdef __AVX512VL__
  return true;
#else
  unsigned a = 1, b = 0, c = 0, d = 0;
  asm volatile("cpuid" : "+a"(a), "=b"(b), "+c"(c), "=d"(d));
  if ((c >> 27 & 1) == 0) return false;  // OSXSAVE
  asm volatile("xgetbv" : "=a"(a), "=d"(d) : "c"(0));
  if ((a & 6) != 6 || !saves_avx512_registers(a)) return false;  // XCR0: SSE and AVX
  a = 7, c = 0;
  asm volatile("cpuid" : "+a"(a), "=b"(b), "+c"(c), "=d"(d));
  return b >> 31 != 0;
#endif
}

/// The attribute clears all but zmm16 to zmm31, which g++ 12 leaves alone. glibc's `memcpy` uses
/// those on any processor that has them, whatever this program was compiled for.
///
/// On Windows, xmm6 to xmm15 belong to the caller, and are skipped. A function that has used one
/// reloads it before it returns, and in AVX code that load zeroes the rest of the register.
ISOSIMD_OPAQUE ISOSIMD_CLEARS_REGISTERS inline void clear_registers() noexcept {
  if (!cached_query<has_32_vector_registers>()) return;
  asm volatile(
      ".irp n, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31\n\t"
      "vpxord %xmm\\n, %xmm\\n, %xmm\\n\n\t"
      ".endr");
}

inline constexpr bool switches_stacks = true;

ISOSIMD_OPAQUE inline void call_on_stack(void* top, void (*function)(void*) noexcept,
                                         void* argument) noexcept {
  // Taking the frame's address keeps the frame pointer, so a debugger can find the old stack.
  asm volatile("" : : "r"(__builtin_frame_address(0)));
  // This suits both conventions. System V takes the argument in rdi. Windows takes it in rcx, and
  // lets the callee use the 32 bytes above its return address.
  asm volatile(
      "mov %%rsp, %%rbx\n\t"
      "lea -32(%%rdx), %%rsp\n\t"
      "mov %%rdi, %%rcx\n\t"
      "call *%%rsi\n\t"
      "mov %%rbx, %%rsp"
      : "+D"(argument), "+S"(function), "+d"(top)
      :
      : "rax", "rbx", "rcx", "r8", "r9", "r10", "r11", "cc", "memory");
}

inline void pause_core() { __builtin_ia32_pause(); }

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
#endif
