/// \file
/// The namespace of this compile target, and the attributes that the kernels need.
#pragma once

// The AVX-512 header of g++ 12 warns about itself wherever it is inlined (GCC bug 105593).
#if defined(__AVX512F__) && !defined(__clang__) && __GNUC__ == 12
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wuninitialized"
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#include <immintrin.h>
#pragma GCC diagnostic pop
#endif

// Two switches configure the library, and both enter the name of its namespace:
//   -DISOSIMD_INTEGER_ONLY  no default kernel uses floating-point instructions;
//   -DISOSIMD_VALGRIND      `declassify` tells Valgrind that a value is public.

#define ISOSIMD_JOIN(a, b, c, d) ISOSIMD_JOIN_EXPANDED(a, b, c, d)
#define ISOSIMD_JOIN_EXPANDED(a, b, c, d) a##b##c##d

#if defined(__AVX512IFMA__)
#define ISOSIMD_NAME_VECTOR avx512ifma
#elif defined(__AVX512F__)
#define ISOSIMD_NAME_VECTOR avx512f
#elif defined(__AVXIFMA__)
#define ISOSIMD_NAME_VECTOR avxifma
#elif defined(__AVX2__)
#define ISOSIMD_NAME_VECTOR avx2
#elif defined(__AVX__)
#define ISOSIMD_NAME_VECTOR avx
#elif defined(__SSE4_2__)
#define ISOSIMD_NAME_VECTOR sse42
#elif defined(__SSE4_1__)
#define ISOSIMD_NAME_VECTOR sse41
#elif defined(__SSSE3__)
#define ISOSIMD_NAME_VECTOR ssse3
#elif defined(__ARM_FEATURE_SVE2) && defined(__ARM_FEATURE_SVE_BITS)
#define ISOSIMD_NAME_VECTOR ISOSIMD_JOIN(sve2_, __ARM_FEATURE_SVE_BITS, , )
#elif defined(__ARM_FEATURE_SVE) && defined(__ARM_FEATURE_SVE_BITS)
#define ISOSIMD_NAME_VECTOR ISOSIMD_JOIN(sve, __ARM_FEATURE_SVE_BITS, , )
#elif defined(__ARM_FEATURE_SVE)
#define ISOSIMD_NAME_VECTOR sve0
#elif defined(__aarch64__)
#define ISOSIMD_NAME_VECTOR neon
#else
#define ISOSIMD_NAME_VECTOR portable
#endif

#ifdef __AVX512VL__
#define ISOSIMD_NAME_VL _vl
#else
#define ISOSIMD_NAME_VL
#endif

#ifdef __AVX512DQ__
#define ISOSIMD_NAME_DQ _dq
#else
#define ISOSIMD_NAME_DQ
#endif

#ifdef __AVX512BW__
#define ISOSIMD_NAME_BW _bw
#else
#define ISOSIMD_NAME_BW
#endif

#if defined(__AVX512VBMI2__)
#define ISOSIMD_NAME_VBMI _vbmi2
#elif defined(__AVX512VBMI__)
#define ISOSIMD_NAME_VBMI _vbmi
#else
#define ISOSIMD_NAME_VBMI
#endif

#ifdef __AVX512VPOPCNTDQ__
#define ISOSIMD_NAME_VPOPCNT _vpopcnt
#else
#define ISOSIMD_NAME_VPOPCNT
#endif

#ifdef __FMA__
#define ISOSIMD_NAME_FMA _fma
#else
#define ISOSIMD_NAME_FMA
#endif

#ifdef __BMI2__
#define ISOSIMD_NAME_BMI2 _bmi2
#else
#define ISOSIMD_NAME_BMI2
#endif

#ifdef __ADX__
#define ISOSIMD_NAME_ADX _adx
#else
#define ISOSIMD_NAME_ADX
#endif

#ifdef ISOSIMD_INTEGER_ONLY
#define ISOSIMD_NAME_INTEGER _integer
#else
#define ISOSIMD_NAME_INTEGER
#endif

#ifdef ISOSIMD_VALGRIND
#define ISOSIMD_NAME_VALGRIND _valgrind
#else
#define ISOSIMD_NAME_VALGRIND
#endif

/// The inline namespace that holds the library, such as `avx2_fma_bmi2_adx`. Objects built for
/// different targets must share no symbol, or the linker would mix their code.
#define ISOSIMD_TARGET                                                                           \
  ISOSIMD_JOIN(                                                                                  \
      ISOSIMD_NAME_VECTOR,                                                                       \
      ISOSIMD_JOIN(ISOSIMD_NAME_VL, ISOSIMD_NAME_DQ, ISOSIMD_NAME_BW, ISOSIMD_NAME_VBMI),        \
      ISOSIMD_JOIN(ISOSIMD_NAME_VPOPCNT, ISOSIMD_NAME_FMA, ISOSIMD_NAME_BMI2, ISOSIMD_NAME_ADX), \
      ISOSIMD_JOIN(ISOSIMD_NAME_INTEGER, ISOSIMD_NAME_VALGRIND, , ))

#define ISOSIMD_QUOTE(text) ISOSIMD_QUOTE_EXPANDED(text)
#define ISOSIMD_QUOTE_EXPANDED(text) #text
/// `ISOSIMD_TARGET` as a string literal.
#define ISOSIMD_TARGET_NAME ISOSIMD_QUOTE(ISOSIMD_TARGET)

/// For functions and lambdas whose values must stay in registers.
#define ISOSIMD_INLINE __attribute__((always_inline))
/// For kernels: one shared copy stays in the instruction cache, and inlined copies do not.
#define ISOSIMD_NOINLINE __attribute__((noinline))

/// For a function that zeroes, as it returns, every register that its caller does not need.
#if __has_attribute(zero_call_used_regs)
#define ISOSIMD_CLEARS_REGISTERS __attribute__((zero_call_used_regs("all")))
#else
#define ISOSIMD_CLEARS_REGISTERS
#endif
