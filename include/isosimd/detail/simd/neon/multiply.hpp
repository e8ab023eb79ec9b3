/// \file
/// The multipliers of NEON. The steps are in assembly, because g++ 12 picks the forms that
/// overwrite a factor, and then copies registers around every product.
#pragma once

#include <isosimd/detail/simd/generic/multiply.hpp>

#if defined(__aarch64__)
#include <arm_neon.h>

#include <cstdint>
#include <type_traits>

namespace isosimd::inline ISOSIMD_TARGET::detail {

template <int Lanes>
  requires(Lanes <= 2)
ISOSIMD_INLINE inline FloatVector<Lanes> fused_multiply_add(FloatVector<Lanes> x,
                                                            FloatVector<Lanes> y,
                                                            FloatVector<Lanes> z) {
  auto sum = z.data;
  if constexpr (Lanes == 1) {
    asm("fmadd %d0, %d1, %d2, %d0" : "+w"(sum) : "w"(x.data), "w"(y.data));
  } else {
    asm("fmla %0.2d, %1.2d, %2.2d" : "+w"(sum) : "w"(x.data), "w"(y.data));
  }
  return {sum};
}

/// The old high half becomes the error, so only one copy is needed.
template <int Lanes, class Operand>
  requires(Lanes == 2)
ISOSIMD_INLINE inline void add_exact_product(FloatVector<Lanes>& high, FloatVector<Lanes>& low,
                                             FloatVector<Lanes> x, const Operand& y) {
  auto h = high.data;
  auto l = low.data;
  typename FloatVector<Lanes>::Register error;
  asm volatile(
      "mov %[e].16b, %[h].16b\n\tfmla %[h].2d, %[x].2d, %[y].2d\n\t"
      "fsub %[e].2d, %[e].2d, %[h].2d\n\tfmla %[e].2d, %[x].2d, %[y].2d\n\t"
      "fadd %[l].2d, %[l].2d, %[e].2d"
      : [h] "+&w"(h), [e] "=&w"(error), [l] "+w"(l)
      : [x] "w"(x.data), [y] "w"(as_vector<FloatVector<Lanes>>(y).data));
  high = {h};
  low = {l};
}

template <int Lanes>
  requires(Lanes == 2)
ISOSIMD_INLINE inline IntegerVector<Lanes> multiply_32(IntegerVector<Lanes> x,
                                                       IntegerVector<Lanes> y) {
  return from_register<IntegerVector<Lanes>>(vmull_u32(vmovn_u64(x.data), vmovn_u64(y.data)));
}

/// The widening multiplier is faster than SVE's 64-bit one, and needs no narrowing for a factor
/// that all lanes share.
template <int Lanes, class Operand>
  requires(Lanes == 2)
ISOSIMD_INLINE inline void add_product_32(IntegerVector<Lanes>& sum, IntegerVector<Lanes> x,
                                          const Operand& y) {
  auto total = sum.data;
  if constexpr (std::is_same_v<Operand, std::uint64_t>) {
    asm volatile("umlal %0.2d, %1.2s, %2.s[0]" : "+w"(total) : "w"(vmovn_u64(x.data)), "w"(y));
  } else {
    asm volatile("umlal %0.2d, %1.2s, %2.2s"
                 : "+w"(total)
                 : "w"(vmovn_u64(x.data)), "w"(vmovn_u64(IntegerVector<Lanes>(y).data)));
  }
  sum = {total};
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
#endif
