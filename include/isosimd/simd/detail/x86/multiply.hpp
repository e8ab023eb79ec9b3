/// \file
/// The fused multiply-add and the 32-bit multiplier of x86-64.
#pragma once

#include <isosimd/simd/detail/multiply.hpp>

#include <type_traits>

// These are in assembly, which fixes the instructions, their order and their memory operands on
// both compilers. A backend also compiles twice as fast as with intrinsics.

// The constraint for an operand in a register or in memory. Given that choice, Clang would always
// take memory, and store the register first.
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
  auto sum = z.reg.data;
  if constexpr (Lanes == 1) {
    asm("vfmadd231sd %2, %1, %0" : "+v"(sum) : "v"(x.reg.data), "v"(y.reg.data));
  } else {
    asm("vfmadd231pd %2, %1, %0" : "+v"(sum) : "v"(x.reg.data), ISOSIMD_ANYWHERE(y.reg.data));
  }
  z.reg.data = sum;
  return z;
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
  auto h = high.reg.data;
  auto l = low.reg.data;
  typename V::Native error;
  if constexpr (std::is_same_v<Operand, typename V::Slot>) {
    asm volatile(ISOSIMD_EXACT_PRODUCT("%[y]") : [x] "v"(x.reg.data), [y] "m"(y));
  } else if constexpr (std::is_same_v<Operand, double> && Lanes == 8) {
    asm volatile(ISOSIMD_EXACT_PRODUCT("%[y]%{1to8%}") : [x] "v"(x.reg.data), [y] "m"(y));
  } else {
    asm volatile(ISOSIMD_EXACT_PRODUCT("%[y]")
                 : [x] "v"(x.reg.data), [y] "v"(as_vector<V>(y).reg.data));
  }
  high.reg.data = h;
  low.reg.data = l;
}

#undef ISOSIMD_EXACT_PRODUCT
#endif

template <int Lanes>
  requires OneRegister<Lanes>
ISOSIMD_INLINE inline IntegerVector<Lanes> multiply_32(IntegerVector<Lanes> x,
                                                       IntegerVector<Lanes> y) {
#if defined(__AVX__)
  typename IntegerVector<Lanes>::Native product;
  asm("vpmuludq %2, %1, %0" : "=v"(product) : "v"(x.reg.data), ISOSIMD_ANYWHERE(y.reg.data));
#else
  auto product = x.reg.data;
  asm("pmuludq %1, %0" : "+x"(product) : "x"(y.reg.data));
#endif
  x.reg.data = product;
  return x;
}

template <int Lanes>
  requires(OneRegister<Lanes> && Lanes >= 4)
ISOSIMD_INLINE inline IntegerVector<Lanes> first_product_32(
    IntegerVector<Lanes> x, const typename IntegerVector<Lanes>::Slot& y) {
  typename IntegerVector<Lanes>::Native product;
  asm volatile("vpmuludq %2, %1, %0" : "=v"(product) : "v"(x.reg.data), "m"(y));
  x.reg.data = product;
  return x;
}

template <int Lanes, class Operand>
  requires(OneRegister<Lanes> && Lanes >= 4)
ISOSIMD_INLINE inline void add_product_32(IntegerVector<Lanes>& sum, IntegerVector<Lanes> x,
                                          const Operand& y) {
  using V = IntegerVector<Lanes>;
  auto total = sum.reg.data;
  typename V::Native product;
#define ISOSIMD_ADD_PRODUCT(Y) \
  "vpmuludq " Y ", %2, %1\n\tvpaddq %1, %0, %0" : "+v"(total), "=&v"(product)
  if constexpr (std::is_same_v<Operand, typename V::Slot>) {
    asm volatile(ISOSIMD_ADD_PRODUCT("%3") : "v"(x.reg.data), "m"(y));
  } else if constexpr (std::is_same_v<Operand, std::uint64_t> && Lanes == 8) {
    asm volatile(ISOSIMD_ADD_PRODUCT("%3%{1to8%}") : "v"(x.reg.data), "m"(y));
  } else {
    asm volatile(ISOSIMD_ADD_PRODUCT("%3")
                 : "v"(x.reg.data), ISOSIMD_ANYWHERE(as_vector<V>(y).reg.data));
  }
#undef ISOSIMD_ADD_PRODUCT
  sum.reg.data = total;
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail

#undef ISOSIMD_ANYWHERE
