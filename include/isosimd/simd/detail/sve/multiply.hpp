/// \file
/// The multipliers of SVE. At 128 bits, NEON's are used for all but the 64-bit product.
#pragma once

#include <isosimd/simd/detail/multiply.hpp>
#include <isosimd/simd/detail/sve/registers.hpp>

#if defined(ISOSIMD_SVE_LANES)
namespace isosimd::inline ISOSIMD_TARGET::detail {

template <int Lanes>
  requires(SveRegister<Lanes> && Lanes > 2)
ISOSIMD_INLINE inline FloatVector<Lanes> fused_multiply_add(FloatVector<Lanes> x,
                                                            FloatVector<Lanes> y,
                                                            FloatVector<Lanes> z) {
  z.reg.data = svmla_f64_x(svptrue_b64(), z.reg.data, x.reg.data, y.reg.data);
  return z;
}

template <int Lanes, class Operand>
  requires(SveRegister<Lanes> && Lanes > 2)
ISOSIMD_INLINE inline void add_exact_product(FloatVector<Lanes>& high, FloatVector<Lanes>& low,
                                             FloatVector<Lanes> x, const Operand& y) {
  const svfloat64_t factor = as_vector<FloatVector<Lanes>>(y).reg.data;
  svfloat64_t error = high.reg.data;
  svfloat64_t l = low.reg.data;
  svfloat64_t h;
  asm volatile(
      "movprfx %[h], %[e]\n\tfmla %[h].d, %[all]/m, %[x].d, %[y].d\n\t"
      "fsub %[e].d, %[e].d, %[h].d\n\tfmla %[e].d, %[all]/m, %[x].d, %[y].d\n\t"
      "fadd %[l].d, %[l].d, %[e].d"
      : [h] "=&w"(h), [e] "+&w"(error), [l] "+w"(l)
      : [x] "w"(svfloat64_t(x.reg.data)), [y] "w"(factor), [all] "Upl"(svptrue_b8()));
  high.reg.data = h;
  low.reg.data = l;
}

template <int Lanes, class Operand>
  requires(SveRegister<Lanes> && Lanes > 2)
ISOSIMD_INLINE inline void add_product_32(IntegerVector<Lanes>& sum, IntegerVector<Lanes> x,
                                          const Operand& y) {
  svuint64_t total = to_sve(sum);
  svuint64_t factor;
  if constexpr (std::is_same_v<Operand, std::uint64_t>) {
    factor = svdup_u64(y);
  } else {
    factor = to_sve(y);
  }
  asm volatile("mla %0.d, %3/m, %1.d, %2.d"
               : "+w"(total)
               : "w"(to_sve(x)), "w"(factor), "Upl"(svptrue_b8()));
  sum = from_sve(total);
}

/// If the caller uses only the low or the high word, the compiler drops the other instruction.
template <int Lanes>
  requires(Lanes % sve_lanes == 0 && sve_lanes <= 8)
ISOSIMD_INLINE inline WideProduct<Lanes> multiply_64(const IntegerVector<Lanes>& x,
                                                     const IntegerVector<Lanes>& y) {
  if constexpr (Lanes == sve_lanes) {
    return {from_sve(svmul_x(svptrue_b64(), to_sve(x), to_sve(y))),
            from_sve(svmulh_x(svptrue_b64(), to_sve(x), to_sve(y)))};
  } else {
    const auto first = multiply_64(x.low, y.low);
    const auto second = multiply_64(x.high, y.high);
    return {{first.low, second.low}, {first.high, second.high}};
  }
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
#endif
