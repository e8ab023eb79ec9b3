/// \file
/// What every header starts with: the platform, the target, and the attributes that kernels need.
#pragma once

#include <isosimd/detail/core/platform.hpp>
#include <isosimd/detail/core/target.hpp>

/// For functions and lambdas whose values must stay in registers. A build without inlining, such as
/// -O0, keeps nothing there, and compiles much sooner without it.
#if defined(__NO_INLINE__)
#define ISOSIMD_INLINE
#else
#define ISOSIMD_INLINE __attribute__((always_inline))
#endif
/// For kernels: one shared copy stays in the instruction cache, and inlined copies do not.
#define ISOSIMD_NOINLINE __attribute__((noinline))

/// For a function that zeroes, as it returns, every register that its caller does not need.
#if __has_attribute(zero_call_used_regs)
#define ISOSIMD_CLEARS_REGISTERS __attribute__((zero_call_used_regs("all")))
#else
#define ISOSIMD_CLEARS_REGISTERS
#endif
