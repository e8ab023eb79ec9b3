/// \file
/// The fused multiply-add and the 32-bit multiplier of x86-64.
#pragma once

#include <isosimd/detail/simd/generic/multiply.hpp>

#include <type_traits>

// In assembly: that fixes the instruction, the order of the steps and their fused loads on both
// compilers, halves a kernel's compile time, and spares a program the parsing of <immintrin.h>.

// Clang would store a register so as to take the memory alternative.
#if defined(__clang__)
#define ISOSIMD_ANYWHERE "v"
#else
#define ISOSIMD_ANYWHERE "vm"
#endif

namespace isosimd::inline ISOSIMD_TARGET::detail {

#if defined(__FMA__)
template <int Lanes>
  requires(register_lanes(Lanes) == Lanes)
ISOSIMD_INLINE inline FloatVector<Lanes> fused_multiply_add(FloatVector<Lanes> x,
                                                            FloatVector<Lanes> y,
                                                            FloatVector<Lanes> z) {
  auto sum = z.data;
  if constexpr (Lanes == 1) {
    asm("vfmadd231sd %2, %1, %0" : "+v"(sum) : "v"(x.data), "v"(y.data));
  } else {
    asm("vfmadd231pd %2, %1, %0" : "+v"(sum) : "v"(x.data), ISOSIMD_ANYWHERE(y.data));
  }
  return {sum};
}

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

template <int Lanes, class Operand>
  requires(OneRegister<Lanes> && Lanes >= 4)
ISOSIMD_INLINE inline void add_exact_product(FloatVector<Lanes>& high, FloatVector<Lanes>& low,
                                             FloatVector<Lanes> x, const Operand& y) {
  using V = FloatVector<Lanes>;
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
}

#undef ISOSIMD_EXACT_PRODUCT
#endif

template <int Lanes>
  requires OneRegister<Lanes>
ISOSIMD_INLINE inline IntegerVector<Lanes> multiply_32(IntegerVector<Lanes> x,
                                                       IntegerVector<Lanes> y) {
#if defined(__AVX__)
  typename IntegerVector<Lanes>::Register product;
  asm("vpmuludq %2, %1, %0" : "=v"(product) : "v"(x.data), ISOSIMD_ANYWHERE(y.data));
#else
  auto product = x.data;
  asm("pmuludq %1, %0" : "+x"(product) : "x"(y.data));
#endif
  return {product};
}

template <int Lanes>
  requires(OneRegister<Lanes> && Lanes >= 4)
ISOSIMD_INLINE inline IntegerVector<Lanes> first_product_32(
    IntegerVector<Lanes> x, const typename IntegerVector<Lanes>::Slot& y) {
  typename IntegerVector<Lanes>::Register product;
  asm volatile("vpmuludq %2, %1, %0" : "=v"(product) : "v"(x.data), "m"(y));
  return {product};
}

template <int Lanes, class Operand>
  requires(OneRegister<Lanes> && Lanes >= 4)
ISOSIMD_INLINE inline void add_product_32(IntegerVector<Lanes>& sum, IntegerVector<Lanes> x,
                                          const Operand& y) {
  using V = IntegerVector<Lanes>;
  auto total = sum.data;
  typename V::Register product;
#define ISOSIMD_ADD_PRODUCT(Y) \
  "vpmuludq " Y ", %2, %1\n\tvpaddq %1, %0, %0" : "+v"(total), "=&v"(product)
  if constexpr (std::is_same_v<Operand, typename V::Slot>) {
    asm volatile(ISOSIMD_ADD_PRODUCT("%3") : "v"(x.data), "m"(y));
  } else if constexpr (std::is_same_v<Operand, std::uint64_t> && Lanes == 8) {
    asm volatile(ISOSIMD_ADD_PRODUCT("%3%{1to8%}") : "v"(x.data), "m"(y));
  } else {
    asm volatile(ISOSIMD_ADD_PRODUCT("%3") : "v"(x.data), ISOSIMD_ANYWHERE(as_vector<V>(y).data));
  }
#undef ISOSIMD_ADD_PRODUCT
  sum.data = total;
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail

#undef ISOSIMD_ANYWHERE
