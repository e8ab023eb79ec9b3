/// \file
/// The namespace of this compile target, and the attributes that the kernels need.
#pragma once

#if defined(__AVX512IFMA__) && defined(__AVX512VL__) && defined(__AVX512DQ__)
#define ISOSIMD_VECTOR_NAME avx512ifma
#elif defined(__AVX512F__)
#define ISOSIMD_VECTOR_NAME avx512f
#elif defined(__AVXIFMA__)
#define ISOSIMD_VECTOR_NAME avxifma
#elif defined(__AVX2__) && defined(__FMA__)
#define ISOSIMD_VECTOR_NAME avx2
#elif defined(__aarch64__)
#define ISOSIMD_VECTOR_NAME neon
#else
#define ISOSIMD_VECTOR_NAME portable
#endif

/// Objects built for different targets must share no symbol, or the linker would mix their code.
#define ISOSIMD_TARGET ISOSIMD_VECTOR_NAME

/// For functions and lambdas whose values must stay in registers.
#define ISOSIMD_INLINE __attribute__((always_inline))
/// For kernels: one shared copy stays in the instruction cache, and inlined copies do not.
#define ISOSIMD_NOINLINE __attribute__((noinline))
