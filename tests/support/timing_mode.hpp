// The processor's mode for constant time, read without the library.
#pragma once

#if defined(__aarch64__) && defined(__linux__)
#include <sys/auxv.h>
#endif

#include <cstdint>
#include <optional>

namespace test {

#if defined(__x86_64__)
inline constexpr std::uint64_t constant_time_mode = 0x1fbf;

inline std::optional<std::uint64_t> timing_mode() {
  std::uint32_t mxcsr = 0;
  asm volatile("stmxcsr %0" : "=m"(mxcsr) : : "memory");
  return mxcsr;
}
#else
inline constexpr std::uint64_t constant_time_mode = 1 << 24;

/// Nothing, if the processor has no such mode.
inline std::optional<std::uint64_t> timing_mode() {
#if defined(__aarch64__) && defined(__linux__)
  if ((getauxval(AT_HWCAP) & HWCAP_DIT) != 0) {
    std::uint64_t dit = 0;
    asm volatile("mrs %0, s3_3_c4_c2_5" : "=r"(dit) : : "memory");
    return dit;
  }
#endif
  return std::nullopt;
}
#endif

}  // namespace test
