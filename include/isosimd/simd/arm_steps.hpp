/// \file
/// The steps of multiply.hpp on one NEON or SVE register. In assembly, because GCC 12 picks the
/// forms that overwrite a factor, and then copies registers around every product.
#pragma once

#include <cstdint>
#include <isosimd/simd/sve.hpp>
#include <type_traits>

#if defined(__aarch64__)
#include <arm_neon.h>
#endif

namespace isosimd::inline ISOSIMD_TARGET::detail {

template <class V>
inline constexpr bool has_arm_steps =
#if defined(__aarch64__)
    V::parts == 1 && V::lanes >= 2;
#else
    false;
#endif

/// `add_exact_product`. The old high half becomes the error, so only one copy is needed.
template <class V>
ISOSIMD_INLINE inline void arm_add_exact_product([[maybe_unused]] V& high, [[maybe_unused]] V& low,
                                                 [[maybe_unused]] V x, [[maybe_unused]] V y) {
#if defined(ISOSIMD_SVE_LANES)
  if constexpr (V::lanes == sve_lanes) {
    svfloat64_t error = high.data;
    svfloat64_t l = low.data;
    svfloat64_t h;
    asm volatile(
        "movprfx %[h], %[e]\n\tfmla %[h].d, %[all]/m, %[x].d, %[y].d\n\t"
        "fsub %[e].d, %[e].d, %[h].d\n\tfmla %[e].d, %[all]/m, %[x].d, %[y].d\n\t"
        "fadd %[l].d, %[l].d, %[e].d"
        : [h] "=&w"(h), [e] "+&w"(error), [l] "+w"(l)
        : [x] "w"(svfloat64_t(x.data)), [y] "w"(svfloat64_t(y.data)), [all] "Upl"(svptrue_b8()));
    high = {h};
    low = {l};
    return;
  }
#endif
#if defined(__aarch64__)
  if constexpr (V::lanes == 2) {
    auto h = high.data;
    auto l = low.data;
    typename V::Register error;
    asm volatile(
        "mov %[e].16b, %[h].16b\n\tfmla %[h].2d, %[x].2d, %[y].2d\n\t"
        "fsub %[e].2d, %[e].2d, %[h].2d\n\tfmla %[e].2d, %[x].2d, %[y].2d\n\t"
        "fadd %[l].2d, %[l].2d, %[e].2d"
        : [h] "+&w"(h), [e] "=&w"(error), [l] "+w"(l)
        : [x] "w"(x.data), [y] "w"(y.data));
    high = {h};
    low = {l};
  }
#endif
}

/// `add_product_32`. Two lanes take NEON's widening multiplier, which is faster than SVE's 64-bit
/// one, and needs no narrowing for a factor that all lanes share.
template <class V, class Operand>
ISOSIMD_INLINE inline void arm_add_product_32([[maybe_unused]] V& sum, [[maybe_unused]] V x,
                                              [[maybe_unused]] const Operand& y) {
#if defined(__aarch64__)
  constexpr bool shared = std::is_same_v<Operand, std::uint64_t>;
  if constexpr (V::lanes == 2) {
    auto total = sum.data;
    if constexpr (shared) {
      asm volatile("umlal %0.2d, %1.2s, %2.s[0]" : "+w"(total) : "w"(vmovn_u64(x.data)), "w"(y));
    } else {
      asm volatile("umlal %0.2d, %1.2s, %2.2s"
                   : "+w"(total)
                   : "w"(vmovn_u64(x.data)), "w"(vmovn_u64(V(y).data)));
    }
    sum = {total};
  } else {
#if defined(ISOSIMD_SVE_LANES)
    svuint64_t total = to_sve(sum);
    svuint64_t factor;
    if constexpr (shared) {
      factor = svdup_u64(y);
    } else {
      factor = to_sve(y);
    }
    asm volatile("mla %0.d, %3/m, %1.d, %2.d"
                 : "+w"(total)
                 : "w"(to_sve(x)), "w"(factor), "Upl"(svptrue_b8()));
    sum = from_sve(total);
#endif
  }
#endif
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
