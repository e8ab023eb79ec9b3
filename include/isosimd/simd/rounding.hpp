/// \file
/// The floating-point environment that exact products in doubles need.
#pragma once

#include <cfenv>
#include <cstdint>
#include <isosimd/core/config.hpp>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Rounds to nearest, with exceptions masked, until the end of the scope; then restores the
/// caller's modes and flags. The inexact flag is raised beforehand, so the state never depends on
/// an operand and a nested scope only has to read it.
class RoundToNearest {
 public:
  ISOSIMD_INLINE RoundToNearest() : saved_(read()) {
    if (!suits(saved_)) write(suitable(saved_));
  }
  ISOSIMD_INLINE ~RoundToNearest() {
    if (!suits(saved_)) write(saved_);
  }
  RoundToNearest(const RoundToNearest&) = delete;
  RoundToNearest& operator=(const RoundToNearest&) = delete;

 private:
#if defined(__x86_64__)
  using State = std::uint32_t;  ///< MXCSR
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
#elif defined(__aarch64__)
  struct State {
    std::uint64_t control;  ///< FPCR
    std::uint64_t status;   ///< FPSR
  };
  static constexpr std::uint64_t rounding_and_traps = 0xc09f00;
  static constexpr std::uint64_t inexact = 0x10;

  static State read() {
    State state{};
    asm volatile("mrs %0, fpcr; mrs %1, fpsr" : "=r"(state.control), "=r"(state.status)::"memory");
    return state;
  }
  static void write(State state) {
    asm volatile("msr fpcr, %0; msr fpsr, %1" : : "r"(state.control), "r"(state.status) : "memory");
  }
  static State suitable(State state) {
    return {state.control & ~rounding_and_traps, state.status | inexact};
  }
  static bool suits(State state) {
    return (state.control & rounding_and_traps) == 0 && (state.status & inexact) != 0;
  }
#else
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
#endif

  State saved_;
};

/// The environment of a kernel that uses no floating point.
struct AnyRounding {};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
