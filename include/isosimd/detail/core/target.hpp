/// \file
/// The namespace of this compile target.
#pragma once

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
#elif defined(__SSE3__)
#define ISOSIMD_NAME_VECTOR sse3
#elif defined(__ARM_FEATURE_SVE2) && defined(__ARM_FEATURE_SVE_BITS)
#define ISOSIMD_NAME_VECTOR ISOSIMD_JOIN(sve2_, __ARM_FEATURE_SVE_BITS, , )
#elif defined(__ARM_FEATURE_SVE) && defined(__ARM_FEATURE_SVE_BITS)
#define ISOSIMD_NAME_VECTOR ISOSIMD_JOIN(sve, __ARM_FEATURE_SVE_BITS, , )
#elif defined(__ARM_FEATURE_SVE2)
#define ISOSIMD_NAME_VECTOR sve2_0
#elif defined(__ARM_FEATURE_SVE)
#define ISOSIMD_NAME_VECTOR sve0
#elif defined(__aarch64__)
#define ISOSIMD_NAME_VECTOR neon
#elif defined(__riscv_vector)
#define ISOSIMD_NAME_VECTOR rvv
#else
#define ISOSIMD_NAME_VECTOR portable
#endif

// ISOSIMD_BIT(macro) is 1 if the macro is defined as 1, which then supplies a comma, and else 0.
#define ISOSIMD_BIT(macro) ISOSIMD_BIT_EXPANDED(macro)
#define ISOSIMD_BIT_EXPANDED(value) ISOSIMD_SECOND(ISOSIMD_COMMA_IF_##value 1, 0, )
#define ISOSIMD_COMMA_IF_1 ,
#define ISOSIMD_SECOND(...) ISOSIMD_SECOND_EXPANDED(__VA_ARGS__)
#define ISOSIMD_SECOND_EXPANDED(first, second, ...) second

// Three macros' bits as an octal digit.
#define ISOSIMD_DIGIT(a, b, c) \
  ISOSIMD_JOIN(ISOSIMD_OCTAL_, ISOSIMD_BIT(a), ISOSIMD_BIT(b), ISOSIMD_BIT(c))
#define ISOSIMD_OCTAL_000 0
#define ISOSIMD_OCTAL_001 1
#define ISOSIMD_OCTAL_010 2
#define ISOSIMD_OCTAL_011 3
#define ISOSIMD_OCTAL_100 4
#define ISOSIMD_OCTAL_101 5
#define ISOSIMD_OCTAL_110 6
#define ISOSIMD_OCTAL_111 7

// The further extensions that the library uses, or that a compiler may use unasked.
// clang-format off
#if defined(__x86_64__)
#define ISOSIMD_NAME_EXTENSIONS ISOSIMD_JOIN(                                                  \
    ISOSIMD_JOIN(_, ISOSIMD_DIGIT(__FMA__, __BMI2__, __ADX__),                                 \
                 ISOSIMD_DIGIT(__BMI__, __LZCNT__, __MOVBE__),                                 \
                 ISOSIMD_DIGIT(__POPCNT__, __F16C__, __SSE4A__)),                              \
    ISOSIMD_JOIN(ISOSIMD_DIGIT(__AVXVNNI__, __GFNI__, __AVXIFMA__),                            \
                 ISOSIMD_DIGIT(__FMA4__, __XOP__, __TBM__),                                    \
                 ISOSIMD_DIGIT(__AVX512VL__, __AVX512DQ__, __AVX512BW__),                      \
                 ISOSIMD_DIGIT(__AVX512CD__, __AVX512VBMI__, __AVX512VBMI2__)),                \
    ISOSIMD_DIGIT(__AVX512VPOPCNTDQ__, __AVX512BITALG__, __AVX512VNNI__),                      \
    ISOSIMD_DIGIT(__AVX512FP16__, __AVX10_2__, __APX_F__))
#elif defined(__aarch64__)
#define ISOSIMD_NAME_EXTENSIONS ISOSIMD_JOIN(                                                  \
    _, ISOSIMD_DIGIT(__ARM_FEATURE_ATOMICS, __ARM_FEATURE_SHA3, __ARM_FEATURE_DOTPROD),        \
    ISOSIMD_DIGIT(__ARM_FEATURE_CSSC, __ARM_FEATURE_MOPS, __ARM_FEATURE_MATMUL_INT8), )
#elif defined(__riscv_zbb)
#define ISOSIMD_NAME_EXTENSIONS _zbb
#else
#define ISOSIMD_NAME_EXTENSIONS
#endif
// clang-format on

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

/// The inline namespace that holds the library, such as `avx2_776000000`. Objects built for
/// different targets must share no symbol, or the linker would mix their code.
#define ISOSIMD_TARGET                                                             \
  ISOSIMD_JOIN(ISOSIMD_NAME_VECTOR, ISOSIMD_NAME_EXTENSIONS, ISOSIMD_NAME_INTEGER, \
               ISOSIMD_NAME_VALGRIND)

#define ISOSIMD_QUOTE(text) ISOSIMD_QUOTE_EXPANDED(text)
#define ISOSIMD_QUOTE_EXPANDED(text) #text
/// `ISOSIMD_TARGET` as a string literal.
#define ISOSIMD_TARGET_NAME ISOSIMD_QUOTE(ISOSIMD_TARGET)
