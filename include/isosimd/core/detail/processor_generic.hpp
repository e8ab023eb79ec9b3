/// \file
/// The contract of processor.hpp on any other processor, without assembly.
#pragma once

#include <isosimd/core/detail/config.hpp>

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

struct TimingControl {
  struct State {};

  static State read() { return {}; }
  static void write(State) {}
  static State suitable(State state) { return state; }
  static bool suits(State) { return true; }
};

ISOSIMD_OPAQUE ISOSIMD_CLEARS_REGISTERS inline void clear_registers() noexcept { asm volatile(""); }

/// The default fields are scalar here, and fit the caller's stack for primes of up to 28,000 bits.
inline constexpr bool switches_stacks = false;

inline void call_on_stack(void* /*top*/, void (*function)(void*) noexcept,
                          void* argument) noexcept {
  function(argument);
}

inline void pause_core() {}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
#endif
