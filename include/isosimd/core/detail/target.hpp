/// \file
/// Names the library's inline namespace after the compile target. xsimd's architectures are too
/// coarse for that, because they ignore scalar extensions such as BMI2.
#pragma once

// Two switches configure the library, and both enter the name of its namespace:
//   -DISOSIMD_INTEGER_ONLY  no default backend uses floating-point instructions;
//   -DISOSIMD_VALGRIND      `declassify` tells Valgrind that a value is public.

#define ISOSIMD_JOIN(a, b, c, d) ISOSIMD_JOIN_EXPANDED(a, b, c, d)
#define ISOSIMD_JOIN_EXPANDED(a, b, c, d) a##b##c##d

#if defined(__AVX512IFMA__)
#define ISOSIMD_NAME_VECTOR ifma
#elif defined(__AVX512F__)
#define ISOSIMD_NAME_VECTOR f512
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
#define ISOSIMD_NAME_VECTOR any
#endif

// ISOSIMD_BIT(macro) is 1 if the macro is defined as 1, and otherwise 0. The value 1 pastes into
// ISOSIMD_COMMA_IF_1, whose comma moves the 1 into the place of ISOSIMD_SECOND's second argument.
#define ISOSIMD_BIT(macro) ISOSIMD_BIT_EXPANDED(macro)
#define ISOSIMD_BIT_EXPANDED(value) ISOSIMD_SECOND(ISOSIMD_COMMA_IF_##value 1, 0, )
#define ISOSIMD_COMMA_IF_1 ,
#define ISOSIMD_SECOND(...) ISOSIMD_SECOND_EXPANDED(__VA_ARGS__)
#define ISOSIMD_SECOND_EXPANDED(first, second, ...) second

// ISOSIMD_BITS joins the bits of five macros, and ISOSIMD_DIGIT writes them as one base-32 digit.
#define ISOSIMD_BITS(a, b, c, d, e)                                                          \
  ISOSIMD_JOIN(ISOSIMD_JOIN(ISOSIMD_BIT(a), ISOSIMD_BIT(b), ISOSIMD_BIT(c), ISOSIMD_BIT(d)), \
               ISOSIMD_BIT(e), , )
#define ISOSIMD_DIGIT(bits) ISOSIMD_JOIN(ISOSIMD_DIGIT_, bits, , )
#define ISOSIMD_DIGIT_00000 0
#define ISOSIMD_DIGIT_00001 1
#define ISOSIMD_DIGIT_00010 2
#define ISOSIMD_DIGIT_00011 3
#define ISOSIMD_DIGIT_00100 4
#define ISOSIMD_DIGIT_00101 5
#define ISOSIMD_DIGIT_00110 6
#define ISOSIMD_DIGIT_00111 7
#define ISOSIMD_DIGIT_01000 8
#define ISOSIMD_DIGIT_01001 9
#define ISOSIMD_DIGIT_01010 a
#define ISOSIMD_DIGIT_01011 b
#define ISOSIMD_DIGIT_01100 c
#define ISOSIMD_DIGIT_01101 d
#define ISOSIMD_DIGIT_01110 e
#define ISOSIMD_DIGIT_01111 f
#define ISOSIMD_DIGIT_10000 g
#define ISOSIMD_DIGIT_10001 h
#define ISOSIMD_DIGIT_10010 i
#define ISOSIMD_DIGIT_10011 j
#define ISOSIMD_DIGIT_10100 k
#define ISOSIMD_DIGIT_10101 l
#define ISOSIMD_DIGIT_10110 m
#define ISOSIMD_DIGIT_10111 n
#define ISOSIMD_DIGIT_11000 o
#define ISOSIMD_DIGIT_11001 p
#define ISOSIMD_DIGIT_11010 q
#define ISOSIMD_DIGIT_11011 r
#define ISOSIMD_DIGIT_11100 s
#define ISOSIMD_DIGIT_11101 t
#define ISOSIMD_DIGIT_11110 u
#define ISOSIMD_DIGIT_11111 v

// The name also encodes each extension that the library uses, or that a compiler may use by itself.
// It appears in every compiler message, so it is kept short: the rare extensions come last, and
// trailing pairs of zero digits are left out.
// clang-format off
#if defined(__x86_64__)
#define ISOSIMD_BITS_0 ISOSIMD_BITS(__FMA__, __BMI2__, __ADX__, __BMI__, __LZCNT__)
#define ISOSIMD_BITS_1 ISOSIMD_BITS(__MOVBE__, __POPCNT__, __F16C__, __SSE4A__, __GFNI__)
#define ISOSIMD_BITS_2 \
    ISOSIMD_BITS(__AVX512VL__, __AVX512DQ__, __AVX512BW__, __AVX512CD__, __AVX512VNNI__)
#define ISOSIMD_BITS_3 ISOSIMD_BITS( \
    __AVX512VBMI__, __AVX512VBMI2__, __AVX512VPOPCNTDQ__, __AVX512BITALG__, __AVXVNNI__)
#define ISOSIMD_BITS_4 ISOSIMD_BITS(__AVX512FP16__, __AVXIFMA__, __AVX10_2__, __APX_F__, 0)
#define ISOSIMD_BITS_5 ISOSIMD_BITS(__FMA4__, __XOP__, __TBM__, 0, 0)
#define ISOSIMD_PAIR(a, b) \
    ISOSIMD_JOIN(ISOSIMD_DIGIT(ISOSIMD_BITS_##a), ISOSIMD_DIGIT(ISOSIMD_BITS_##b), , )
#if ISOSIMD_BITS_4 || ISOSIMD_BITS_5
#define ISOSIMD_NAME_EXTENSIONS \
    ISOSIMD_JOIN(_, ISOSIMD_PAIR(0, 1), ISOSIMD_PAIR(2, 3), ISOSIMD_PAIR(4, 5))
#elif ISOSIMD_BITS_2 || ISOSIMD_BITS_3
#define ISOSIMD_NAME_EXTENSIONS ISOSIMD_JOIN(_, ISOSIMD_PAIR(0, 1), ISOSIMD_PAIR(2, 3), )
#else
#define ISOSIMD_NAME_EXTENSIONS ISOSIMD_JOIN(_, ISOSIMD_PAIR(0, 1), , )
#endif
#elif defined(__aarch64__)
#define ISOSIMD_NAME_EXTENSIONS ISOSIMD_JOIN(_,                                                  \
    ISOSIMD_DIGIT(ISOSIMD_BITS(__ARM_FEATURE_ATOMICS, __ARM_FEATURE_SHA3, __ARM_FEATURE_DOTPROD, \
                               __ARM_FEATURE_MATMUL_INT8, 0)),                                   \
    ISOSIMD_DIGIT(ISOSIMD_BITS(__ARM_FEATURE_CSSC, __ARM_FEATURE_MOPS, 0, 0, 0)), )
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

/// The inline namespace that holds the library, such as `avx2_vs`. Objects built for different
/// targets must share no symbol, or the linker would mix their code.
#define ISOSIMD_TARGET                                                             \
  ISOSIMD_JOIN(ISOSIMD_NAME_VECTOR, ISOSIMD_NAME_EXTENSIONS, ISOSIMD_NAME_INTEGER, \
               ISOSIMD_NAME_VALGRIND)
