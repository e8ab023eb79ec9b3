/// \file
/// One level of Karatsuba's method in loops, for operands that are too long for straight-line code.
#pragma once

#include <isosimd/detail/kernel/limbs/storage.hpp>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// a * b = L + (M - L - H)X + HX^2, where L, H and M are the products of the lower halves, the
/// upper halves and the sums of halves. The sums are not carried, so each level takes a spare bit.
///
/// Blocks::columns<Size, Square>(product, a, b) writes 2 * Size - 1 + Blocks::spill columns.
template <class Blocks, int Size>
class KaratsubaLevel {
  using V = typename Blocks::V;
  using Slot = typename V::Slot;

 public:
  static constexpr int half = (Size + 1) / 2;
  static constexpr int low_columns = 2 * half - 1 + Blocks::spill;
  static constexpr int high_columns = 2 * (Size - half) - 1 + Blocks::spill;

  /// L and H are written in place, because a store costs as much as two multiplications on Zen 4.
  template <bool Square>
  ISOSIMD_INLINE static void multiply(Slot* product, const Slot* a, const Slot* b) {
    Limbs<V, half> a_sum;
    Limbs<V, Square ? 1 : half> b_sum;
    Limbs<V, low_columns> middle;
    add_halves(a_sum.slot, a);
    Blocks::template columns<half, Square>(product, a, b);
    if constexpr (!Square) add_halves(b_sum.slot, b);
    Blocks::template columns<Size - half, Square>(product + 2 * half, a + half, b + half);
    Blocks::template columns<half, Square>(middle.slot, a_sum.slot,
                                           Square ? a_sum.slot : b_sum.slot);
    recombine(product, product + 2 * half, middle.slot,
              [&](int c, V column) ISOSIMD_INLINE { product[c] = column; });
  }

  /// Calls output(c, column c of a * b) for c in [half, 3 * half). The others are those of L and H.
  template <class Output>
  ISOSIMD_INLINE static void recombine(const Slot* low, const Slot* high, const Slot* middle,
                                       Output output) {
    const auto two_columns = [&](int c, bool has_low, bool has_high) ISOSIMD_INLINE {
      const auto upper = [&](const Slot* part, bool exists)
                             ISOSIMD_INLINE { return exists ? V(part[half + c]) : V::splat(0); };
      const V shared = upper(low, has_low) - high[c];
      output(half + c, middle[c] - low[c] + shared);
      output(2 * half + c, upper(middle, has_low) - upper(high, has_high) - shared);
    };
    for_each_compactly<high_columns - half>([&](int c)
                                                ISOSIMD_INLINE { two_columns(c, true, true); });
    unrolled<high_columns - half, half>(
        [&]<int C>() ISOSIMD_INLINE { two_columns(C, half + C < low_columns, false); });
  }

 private:
  ISOSIMD_INLINE static void add_halves(Slot* sum, const Slot* x) {
    for_each_compactly<Size - half>([&](int i) ISOSIMD_INLINE { sum[i] = x[i] + x[half + i]; });
    if constexpr (Size % 2 == 1) sum[half - 1] = x[half - 1];
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
