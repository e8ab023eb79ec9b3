// The floating-point modes in which a caller may be.
#pragma once

#include <array>
#include <cfenv>
#include <cstdint>
#include <string_view>

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

namespace test {

#ifdef __x86_64__
inline constexpr std::uint32_t flush_to_zero = 0x8040;  ///< results and operands
inline std::uint64_t float_control() { return _mm_getcsr(); }
inline void set_float_control(std::uint64_t bits) { _mm_setcsr(static_cast<unsigned>(bits)); }
#else
inline constexpr std::uint32_t flush_to_zero = 1U << 24;
inline std::uint64_t float_control() {
  std::uint64_t bits = 0;
  asm volatile("mrs %0, fpcr" : "=r"(bits));
  return bits;
}
inline void set_float_control(std::uint64_t bits) { asm volatile("msr fpcr, %0" : : "r"(bits)); }
#endif

/// The modes and the exception flags.
inline std::array<std::uint64_t, 2> float_state() {
  return {float_control(), static_cast<std::uint64_t>(std::fetestexcept(FE_ALL_EXCEPT))};
}

/// Whether there is such a mode.
inline bool enter_float_mode(std::string_view name) {
  std::feclearexcept(FE_ALL_EXCEPT);
  if (name == "nearest") return std::fesetround(FE_TONEAREST) == 0;
  if (name == "upward") return std::fesetround(FE_UPWARD) == 0;
  if (name == "downward") return std::fesetround(FE_DOWNWARD) == 0;
  if (name == "toward-zero") return std::fesetround(FE_TOWARDZERO) == 0;
  if (name == "flush-to-zero") set_float_control(float_control() | flush_to_zero);
  if (name == "trapping") feenableexcept(FE_ALL_EXCEPT);  // Most Arm cores cannot trap.
  return name == "flush-to-zero" || name == "trapping";
}

}  // namespace test
