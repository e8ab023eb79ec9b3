/// \file
/// The multiplications of lanes, for vectors of any length. A target that lacks an instruction gets
/// a slow portable version. xsimd has no widening multiplication and no IFMA.
#pragma once

#include <isosimd/simd/detail/barrier.hpp>

#include <cmath>
#include <cstdint>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// x * y + z, rounded once; every product in doubles depends on that. xsimd's `fma` cannot be used,
/// because it rounds twice on some targets, such as those with AVX-VNNI.
template <int Lanes>
ISOSIMD_INLINE inline FloatVector<Lanes> fused_multiply_add(FloatVector<Lanes> x,
                                                            FloatVector<Lanes> y,
                                                            FloatVector<Lanes> z) {
  using V = FloatVector<Lanes>;
  if constexpr (V::parts > 1) {
    return {fused_multiply_add(x.low, y.low, z.low), fused_multiply_add(x.high, y.high, z.high)};
  } else {
    // The call goes through a pointer, or -ffast-math would turn it into a product and a sum.
    double (*volatile const scalar_fma)(double, double, double) = std::fma;
    typename V::Slot operands[3];
    operands[0] = x;
    operands[1] = y;
    operands[2] = z;
    for (int i = 0; i < Lanes; ++i) {
      operands[2].lane[i] =
          scalar_fma(operands[0].lane[i], operands[1].lane[i], operands[2].lane[i]);
    }
    return operands[2];
  }
}

/// Adds x * y to `high`, rounded. A second FMA recovers the exact rounding error, for `low`.
template <int Lanes, class Operand>
ISOSIMD_INLINE inline void add_exact_product(FloatVector<Lanes>& high, FloatVector<Lanes>& low,
                                             FloatVector<Lanes> x, const Operand& y) {
  using V = FloatVector<Lanes>;
  const V factor = as_vector<V>(y);
  const V before = pinned(high);  // Copying first lets `high` stay in its register.
  high = pinned(fused_multiply_add(x, factor, high));
  low = pinned(low + pinned(fused_multiply_add(x, factor, pinned(before - high))));
}

/// The 64-bit product of the low 32 bits of each lane.
template <int Lanes>
ISOSIMD_INLINE inline IntegerVector<Lanes> multiply_32(IntegerVector<Lanes> x,
                                                       IntegerVector<Lanes> y) {
  if constexpr (IntegerVector<Lanes>::parts > 1) {
    return {multiply_32(x.low, y.low), multiply_32(x.high, y.high)};
  } else {
    return from_register<IntegerVector<Lanes>>((x.builtin() & 0xffffffff) *
                                               (y.builtin() & 0xffffffff));
  }
}

/// x * y for lanes below 2^32. For any others, only the low 32 bits of the product are right.
template <int Lanes>
ISOSIMD_INLINE inline IntegerVector<Lanes> multiply_narrow(IntegerVector<Lanes> x,
                                                           IntegerVector<Lanes> y) {
  if constexpr (Lanes == sve_lanes && Lanes > 2) {
    return {x.reg * y.reg};  // SVE multiplies whole lanes.
  } else if constexpr (sve_lanes > 2 && IntegerVector<Lanes>::parts > 1) {
    return {multiply_narrow(x.low, y.low), multiply_narrow(x.high, y.high)};
  } else {
    return multiply_32(x, y);
  }
}

/// x * y, as the first term of a sum. It is pinned, so it stays before the terms that follow.
template <int Lanes>
ISOSIMD_INLINE inline IntegerVector<Lanes> first_product_32(
    IntegerVector<Lanes> x, const typename IntegerVector<Lanes>::Slot& y) {
  return pinned(multiply_narrow(x, IntegerVector<Lanes>(y)));
}

/// sum += x * y, for lanes of x and y below 2^32.
template <int Lanes, class Operand>
ISOSIMD_INLINE inline void add_product_32(IntegerVector<Lanes>& sum, IntegerVector<Lanes> x,
                                          const Operand& y) {
  sum = pinned(sum + multiply_narrow(x, as_vector<IntegerVector<Lanes>>(y)));
}

/// What IFMA computes, from products of 26-bit digits. It is not inlined, so that a backend stays
/// quick to compile.
template <class V>
ISOSIMD_NOINLINE void portable_multiply_add_52(V& low, V& high, const V& x, const V& y) {
  const V digit_mask = V::splat((std::uint64_t{1} << 26) - 1);
  const V x0 = x & digit_mask;
  const V x1 = (x >> 26) & digit_mask;
  const V y0 = y & digit_mask;
  const V y1 = (y >> 26) & digit_mask;
  const V lowest = multiply_32(x0, y0);
  const V middle = multiply_32(x0, y1) + multiply_32(x1, y0) + (lowest >> 26);
  low = low + (((middle & digit_mask) << 26) | (lowest & digit_mask));
  high = high + multiply_32(x1, y1) + (middle >> 26);
}

/// sum + the low 52 bits, or the `High` ones, of the product of the low 52 bits of x and y.
template <bool High, int Lanes>
ISOSIMD_INLINE inline IntegerVector<Lanes> multiply_add_52(IntegerVector<Lanes> sum,
                                                           IntegerVector<Lanes> x,
                                                           IntegerVector<Lanes> y) {
  using V = IntegerVector<Lanes>;
  if constexpr (has_multiplier_52(V::part_lanes)) {
    return {multiply_add_52<High>(sum.low, x.low, y.low),
            multiply_add_52<High>(sum.high, x.high, y.high)};
  } else {
    V unused = sum;
    portable_multiply_add_52(High ? unused : sum, High ? sum : unused, x, y);
    return sum;
  }
}

/// Adds the low 52 bits of that product to `low`, and the high 52 bits to `high`.
template <int Lanes>
ISOSIMD_INLINE inline void add_product_52(IntegerVector<Lanes>& low, IntegerVector<Lanes>& high,
                                          const IntegerVector<Lanes>& x,
                                          const IntegerVector<Lanes>& y) {
  if constexpr (has_multiplier_52(IntegerVector<Lanes>::part_lanes)) {
    low = multiply_add_52<false>(low, x, y);
    high = multiply_add_52<true>(high, x, y);
  } else {
    portable_multiply_add_52(low, high, x, y);
  }
}

/// Adds the word y, which lies in memory, to every lane of x.
template <int Lanes>
ISOSIMD_INLINE inline IntegerVector<Lanes> add_broadcast(IntegerVector<Lanes> x,
                                                         const std::uint64_t& y) {
  return x + IntegerVector<Lanes>::splat(y);
}

/// The low and the high word of a 128-bit product in each lane.
template <int Lanes>
struct WideProduct {
  IntegerVector<Lanes> low;
  IntegerVector<Lanes> high;
};

/// The full product of 64-bit lanes. Only SVE has instructions for it, so this is not inlined.
template <int Lanes>
ISOSIMD_NOINLINE WideProduct<Lanes> multiply_64(const IntegerVector<Lanes>& x,
                                                const IntegerVector<Lanes>& y) {
  __extension__ using Product = unsigned __int128;
  typename IntegerVector<Lanes>::Slot low;
  typename IntegerVector<Lanes>::Slot high;
  low = x;
  high = y;
  for (int i = 0; i < Lanes; ++i) {
    const Product product = Product{low.lane[i]} * high.lane[i];
    low.lane[i] = static_cast<std::uint64_t>(product);
    high.lane[i] = static_cast<std::uint64_t>(product >> 64);
  }
  return {low, high};
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
