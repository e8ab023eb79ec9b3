/// \file
/// The multipliers that xsimd lacks, or does not promise to fuse, with portable stand-ins.
#pragma once

#include <cmath>
#include <cstdint>
#include <isosimd/simd/arm_steps.hpp>
#include <isosimd/simd/barrier.hpp>
#include <isosimd/simd/vector.hpp>

#if defined(__x86_64__)
#include <immintrin.h>
#endif

namespace isosimd::inline ISOSIMD_TARGET::detail {

#if defined(__FMA__) || defined(__aarch64__)
inline constexpr bool has_fused_multiply_add = true;
#else
inline constexpr bool has_fused_multiply_add = false;
#endif

/// x * y + z, rounded once.
template <int Lanes>
ISOSIMD_INLINE inline FloatVector<Lanes> fused_multiply_add(FloatVector<Lanes> x,
                                                            FloatVector<Lanes> y,
                                                            FloatVector<Lanes> z) {
  using V = FloatVector<Lanes>;
  if constexpr (V::parts > 1) {
    return {fused_multiply_add(x.low, y.low, z.low), fused_multiply_add(x.high, y.high, z.high)};
  } else if constexpr (has_fused_multiply_add) {
    // The instruction itself: xsimd's fma is an unfused x * y + z on some targets.
    auto sum = z.data;
#if defined(__x86_64__)
    if constexpr (Lanes == 1) {
      asm("vfmadd231sd %2, %1, %0" : "+v"(sum) : "v"(x.data), "v"(y.data));
    } else {
      asm("vfmadd231pd %2, %1, %0" : "+v"(sum) : "v"(x.data), "v"(y.data));
    }
#elif defined(__aarch64__)
    if constexpr (Lanes == 1) {
      asm("fmadd %d0, %d1, %d2, %d0" : "+w"(sum) : "w"(x.data), "w"(y.data));
    } else if constexpr (Lanes == 2) {
      sum = vfmaq_f64(sum, x.data, y.data);
    } else {
#if defined(ISOSIMD_SVE_LANES)
      sum = svmla_f64_x(svptrue_b64(), sum, x.data, y.data);
#endif
    }
#endif
    return {sum};
  } else {
    // Through a pointer, or -ffast-math would split the call into two roundings.
    double (*volatile const library_fma)(double, double, double) = std::fma;
    typename V::Slot slots[3];
    slots[0] = x;
    slots[1] = y;
    slots[2] = z;
    for (int i = 0; i < Lanes; ++i) {
      slots[2].lane[i] = library_fma(slots[0].lane[i], slots[1].lane[i], slots[2].lane[i]);
    }
    return slots[2];
  }
}

/// The operand of a product step: a vector, a slot, or one lane's value for all lanes.
template <class V, class Operand>
ISOSIMD_INLINE inline V as_vector(const Operand& operand) {
  if constexpr (std::is_same_v<Operand, typename V::Lane>) {
    return V::splat(operand);
  } else {
    return operand;
  }
}

/// The steps below are one assembly statement where they can be. That fixes their order and their
/// fused loads on both compilers, and halves a kernel's compile time. Clang checks x86's
/// constraints even in a discarded branch, so the preprocessor hides them from other targets.
template <class V>
inline constexpr bool has_assembly_steps =
#if defined(__AVX2__) && defined(__FMA__)
    V::parts == 1 && V::lanes >= 4;
#else
    false;
#endif

#define ISOSIMD_EXACT_PRODUCT(Y)                       \
  "vmovapd %[high], %[error]\n\t"                      \
  "vfmadd231pd " Y                                     \
  ", %[x], %[high]\n\t"                                \
  "vsubpd %[high], %[error], %[error]\n\t"             \
  "vfmadd231pd " Y                                     \
  ", %[x], %[error]\n\t"                               \
  "vaddpd %[error], %[low], %[low]" : [high] "+&v"(h), \
                                      [low] "+v"(l),   \
                                      [error] "=&v"(error)

/// high += x * y, rounded; and low += exactly what that rounding lost, which a second FMA recovers.
template <int Lanes, class Operand>
ISOSIMD_INLINE inline void add_exact_product(FloatVector<Lanes>& high, FloatVector<Lanes>& low,
                                             FloatVector<Lanes> x, const Operand& y) {
  using V = FloatVector<Lanes>;
  if constexpr (has_assembly_steps<V>) {
#if defined(__x86_64__)
    auto h = high.data;
    auto l = low.data;
    typename V::Register error;
    if constexpr (std::is_same_v<Operand, typename V::Slot>) {
      asm volatile(ISOSIMD_EXACT_PRODUCT("%[y]") : [x] "v"(x.data), [y] "m"(y));
    } else if constexpr (std::is_same_v<Operand, double> && Lanes == 8) {
      asm volatile(ISOSIMD_EXACT_PRODUCT("%[y]%{1to8%}") : [x] "v"(x.data), [y] "m"(y));
    } else {
      asm volatile(ISOSIMD_EXACT_PRODUCT("%[y]") : [x] "v"(x.data), [y] "v"(as_vector<V>(y).data));
    }
    high.data = h;
    low.data = l;
#endif
  } else if constexpr (has_arm_steps<V>) {
    arm_add_exact_product(high, low, x, as_vector<V>(y));
  } else {
    const V factor = as_vector<V>(y);
    const V before = pinned(high);  // Copying first lets `high` stay in its register.
    high = pinned(fused_multiply_add(x, factor, high));
    low = pinned(low + pinned(fused_multiply_add(x, factor, pinned(before - high))));
  }
}

#undef ISOSIMD_EXACT_PRODUCT

/// The 64-bit product of the low 32 bits of each lane.
template <int Lanes>
ISOSIMD_INLINE inline IntegerVector<Lanes> multiply_32(IntegerVector<Lanes> x,
                                                       IntegerVector<Lanes> y) {
  using V = IntegerVector<Lanes>;
  if constexpr (V::parts > 1) {
    return {multiply_32(x.low, y.low), multiply_32(x.high, y.high)};
#if defined(__x86_64__)
  } else if constexpr (Lanes == 8) {
    // Masked, because GCC 12 warns about the inside of the plain intrinsic.
    return from_register<V>(_mm512_maskz_mul_epu32(0xff, __m512i(x.data), __m512i(y.data)));
  } else if constexpr (Lanes == 4) {
    return from_register<V>(_mm256_mul_epu32(__m256i(x.data), __m256i(y.data)));
  } else if constexpr (Lanes == 2) {
    return from_register<V>(_mm_mul_epu32(__m128i(x.data), __m128i(y.data)));
#elif defined(__aarch64__)
  } else if constexpr (Lanes == 2) {
    return from_register<V>(vmull_u32(vmovn_u64(x.data), vmovn_u64(y.data)));
#endif
  } else {
    return {(x.data & 0xffffffff) * (y.data & 0xffffffff)};
  }
}

/// x * y for lanes below 2^32. For any others, only the low 32 bits of the product are right.
template <int Lanes>
ISOSIMD_INLINE inline IntegerVector<Lanes> multiply_narrow(IntegerVector<Lanes> x,
                                                           IntegerVector<Lanes> y) {
  if constexpr (Lanes == sve_lanes && Lanes > 2) {
    return {x.data * y.data};  // SVE multiplies whole lanes.
  } else if constexpr (sve_lanes > 2 && IntegerVector<Lanes>::parts > 1) {
    return {multiply_narrow(x.low, y.low), multiply_narrow(x.high, y.high)};
  } else {
    return multiply_32(x, y);
  }
}

/// The product that starts a sum, in the same order as the steps that follow.
template <int Lanes>
ISOSIMD_INLINE inline IntegerVector<Lanes> first_product_32(
    IntegerVector<Lanes> x, const typename IntegerVector<Lanes>::Slot& y) {
  using V = IntegerVector<Lanes>;
  if constexpr (has_assembly_steps<V>) {
#if defined(__x86_64__)
    typename V::Register product;
    asm volatile("vpmuludq %2, %1, %0" : "=v"(product) : "v"(x.data), "m"(y));
    return {product};
#endif
  } else {
    return pinned(multiply_narrow(x, V(y)));
  }
}

/// sum += x * y, for lanes of x and y below 2^32.
template <int Lanes, class Operand>
ISOSIMD_INLINE inline void add_product_32(IntegerVector<Lanes>& sum, IntegerVector<Lanes> x,
                                          const Operand& y) {
  using V = IntegerVector<Lanes>;
  if constexpr (has_assembly_steps<V> && std::is_same_v<Operand, typename V::Slot>) {
#if defined(__x86_64__)
    auto total = sum.data;
    typename V::Register product;
    asm volatile("vpmuludq %3, %2, %1\n\tvpaddq %1, %0, %0"
                 : "+v"(total), "=&v"(product)
                 : "v"(x.data), "m"(y));
    sum.data = total;
#endif
  } else if constexpr (has_arm_steps<V>) {
    arm_add_product_32(sum, x, y);
  } else {
    sum = pinned(sum + multiply_narrow(x, as_vector<V>(y)));
  }
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
