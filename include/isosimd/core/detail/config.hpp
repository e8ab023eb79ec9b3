/// \file
/// What every header starts with: the platform, the target, and the attributes that backends need.
#pragma once

#include <isosimd/core/detail/platform.hpp>
#include <isosimd/core/detail/target.hpp>

/// For functions and lambdas whose values must stay in registers. A build without inlining, such as
/// -O0, keeps no values in registers anyway, and compiles much faster without this attribute.
#if defined(__NO_INLINE__)
#define ISOSIMD_INLINE
#else
#define ISOSIMD_INLINE __attribute__((always_inline))
#endif
/// For a backend's long functions: one shared copy fits the instruction cache, and many would not.
#define ISOSIMD_NOINLINE __attribute__((noinline))

/// Makes callers assume that the function overwrites every caller-saved register. Without it, g++
/// reads the body of even a `noinline` function. Clang does not.
#if __has_attribute(noipa)
#define ISOSIMD_OPAQUE __attribute__((noipa))
#else
#define ISOSIMD_OPAQUE ISOSIMD_NOINLINE
#endif

/// For a function that zeroes, as it returns, every register that its caller does not need.
#if __has_attribute(zero_call_used_regs)
#define ISOSIMD_CLEARS_REGISTERS __attribute__((zero_call_used_regs("all")))
#else
#define ISOSIMD_CLEARS_REGISTERS
#endif
