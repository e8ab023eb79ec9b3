/// \file
/// The multipliers of NEON. They are in assembly, because g++ 12 picks the instructions that
/// overwrite a factor, and then copies registers around every product.
#pragma once

#include <isosimd/simd/detail/multiply.hpp>

#if defined(__aarch64__)
#include <cstdint>
#include <type_traits>

namespace isosimd::inline ISOSIMD_TARGET::detail {

template <int Lanes>
  requires(Lanes <= 2)
ISOSIMD_INLINE inline FloatVector<Lanes> fused_multiply_add(FloatVector<Lanes> x,
                                                            FloatVector<Lanes> y,
                                                            FloatVector<Lanes> z) {
  auto sum = z.reg.data;
  if constexpr (Lanes == 1) {
    asm("fmadd %d0, %d1, %d2, %d0" : "+w"(sum) : "w"(x.reg.data), "w"(y.reg.data));
  } else {
    asm("fmla %0.2d, %1.2d, %2.2d" : "+w"(sum) : "w"(x.reg.data), "w"(y.reg.data));
  }
  z.reg.data = sum;
  return z;
}

/// The error is computed in the register that saved the old `high`, so one copy is enough.
template <int Lanes, class Operand>
  requires(Lanes == 2)
ISOSIMD_INLINE inline void add_exact_product(FloatVector<Lanes>& high, FloatVector<Lanes>& low,
                                             FloatVector<Lanes> x, const Operand& y) {
  auto h = high.reg.data;
  auto l = low.reg.data;
  typename FloatVector<Lanes>::Native error;
  asm volatile(
      "mov %[e].16b, %[h].16b\n\tfmla %[h].2d, %[x].2d, %[y].2d\n\t"
      "fsub %[e].2d, %[e].2d, %[h].2d\n\tfmla %[e].2d, %[x].2d, %[y].2d\n\t"
      "fadd %[l].2d, %[l].2d, %[e].2d"
      : [h] "+&w"(h), [e] "=&w"(error), [l] "+w"(l)
      : [x] "w"(x.reg.data), [y] "w"(as_vector<FloatVector<Lanes>>(y).reg.data));
  high.reg.data = h;
  low.reg.data = l;
}

template <int Lanes>
  requires(Lanes == 2)
ISOSIMD_INLINE inline IntegerVector<Lanes> multiply_32(IntegerVector<Lanes> x,
                                                       IntegerVector<Lanes> y) {
  return from_register<IntegerVector<Lanes>>(
      vmull_u32(vmovn_u64(x.reg.data), vmovn_u64(y.reg.data)));
}

/// NEON's widening multiplication is faster than SVE's 64-bit one. A factor that all lanes share
/// is read from the low 32 bits of a register, so it need not be narrowed first.
template <int Lanes, class Operand>
  requires(Lanes == 2)
ISOSIMD_INLINE inline void add_product_32(IntegerVector<Lanes>& sum, IntegerVector<Lanes> x,
                                          const Operand& y) {
  auto total = sum.reg.data;
  if constexpr (std::is_same_v<Operand, std::uint64_t>) {
    asm volatile("umlal %0.2d, %1.2s, %2.s[0]" : "+w"(total) : "w"(vmovn_u64(x.reg.data)), "w"(y));
  } else {
    asm volatile("umlal %0.2d, %1.2s, %2.2s"
                 : "+w"(total)
                 : "w"(vmovn_u64(x.reg.data)), "w"(vmovn_u64(IntegerVector<Lanes>(y).reg.data)));
  }
  sum.reg.data = total;
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
#endif
