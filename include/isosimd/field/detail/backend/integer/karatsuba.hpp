/// \file
/// One level of Karatsuba's method, written in loops, for operands that are too long to unroll.
#pragma once

#include <isosimd/field/detail/backend/common/storage.hpp>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Splits each operand at limb `split` into a low and a high part. L is the product of the low
/// parts, H that of the high parts, and M that of the parts' sums. With X = B^split,
///
///     a * b = L + (M - L - H) X + H X^2.
///
/// Split L, M and H at X too. The product's four runs of `split` columns are then
///
///     L0  |  M0 - L0 + (L1 - H0)  |  M1 - H1 - (L1 - H0)  |  H1,
///
/// so L1 - H0 is computed once. The sums are not carried, so each level needs a spare bit in a
/// limb.
///
/// Blocks::columns<Size, Square>(product, a, b) must write 2 * Size - 1 + Blocks::spill columns.
template <class Blocks, int Size>
class KaratsubaLevel {
  using V = typename Blocks::V;
  using Slot = typename V::Slot;

 public:
  static constexpr int split = (Size + 1) / 2;
  static constexpr int low_columns = 2 * split - 1 + Blocks::spill;
  static constexpr int high_columns = 2 * (Size - split) - 1 + Blocks::spill;

  /// L and H go straight into `product`, because on Zen 4 a store costs as much as two
  /// multiplications.
  template <bool Square>
  ISOSIMD_INLINE static void multiply(Slot* product, const Slot* a, const Slot* b) {
    Limbs<V, split> a_sum;
    Limbs<V, Square ? 1 : split> b_sum;
    Limbs<V, low_columns> middle;
    add_parts(a_sum.slot, a);
    Blocks::template columns<split, Square>(product, a, b);
    if constexpr (!Square) add_parts(b_sum.slot, b);
    Blocks::template columns<Size - split, Square>(product + 2 * split, a + split, b + split);
    Blocks::template columns<split, Square>(middle.slot, a_sum.slot,
                                            Square ? a_sum.slot : b_sum.slot);
    recombine(product, product + 2 * split, middle.slot,
              [&](int c, V column) ISOSIMD_INLINE { product[c] = column; });
  }

  /// Calls output(c, column c of a * b) for the two middle runs: c in [split, 3 * split).
  template <class Output>
  ISOSIMD_INLINE static void recombine(const Slot* low, const Slot* high, const Slot* middle,
                                       Output output) {
    const auto two_columns = [&](int c, bool has_low, bool has_high) ISOSIMD_INLINE {
      const auto upper = [&](const Slot* part, bool exists)
                             ISOSIMD_INLINE { return exists ? V(part[split + c]) : V::splat(0); };
      const V shared = upper(low, has_low) - high[c];
      output(split + c, middle[c] - low[c] + shared);
      output(2 * split + c, upper(middle, has_low) - upper(high, has_high) - shared);
    };
    for_each_compactly<high_columns - split>([&](int c)
                                                 ISOSIMD_INLINE { two_columns(c, true, true); });
    unrolled<high_columns - split, split>(
        [&]<int C>() ISOSIMD_INLINE { two_columns(C, split + C < low_columns, false); });
  }

 private:
  ISOSIMD_INLINE static void add_parts(Slot* sum, const Slot* x) {
    for_each_compactly<Size - split>([&](int i) ISOSIMD_INLINE { sum[i] = x[i] + x[split + i]; });
    if constexpr (Size % 2 == 1) sum[split - 1] = x[split - 1];
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
