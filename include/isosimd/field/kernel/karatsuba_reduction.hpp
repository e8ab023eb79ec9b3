/// \file
/// The two-multiplication reduction for p = 2^l * F - 1, with one element per lane.
#pragma once

#include <algorithm>
#include <cstddef>
#include <isosimd/field/kernel/ifma_product.hpp>
#include <isosimd/field/kernel/integer_product.hpp>
#include <isosimd/field/kernel/karatsuba_shape.hpp>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The algorithm of `KaratsubaShape`, on the 32-bit multiplier or, above 30 bits a limb, on the
/// 52-bit one. The result is below p + wide / R, and carried.
template <class P, std::size_t Elements, int Width, int Count>
class LaneKaratsubaReduction {
  using Shape = KaratsubaShape<P, Width, Count>;
  using V = IntegerVector<int{Elements}>;
  static constexpr int half = Shape::half;
  static constexpr bool ifma = Width > 30;
  using Half = Limbs<V, half>;

  static constexpr Half factor = [] {
    Half limbs{};
    for (int i = 0; i < half; ++i) {
      limbs[i] = V::Slot::splat(bit_field(Shape::factor, i * Width, i + 1 < half ? Width : 64));
    }
    return limbs;
  }();

  /// The columns of a product of `Count` limbs, and of `half`.
  static constexpr int columns = ifma ? 2 * Count : 2 * Count - 1;
  static constexpr int half_columns = ifma ? 2 * half : 2 * half - 1;

 public:
  /// F's top limb takes any excess, as long as Karatsuba's sums of limbs still fit the multiplier.
  static constexpr bool fits =
      Shape::balanced &&
      (ifma ? half >= 4 && Shape::excess == 0
            : Shape::excess == 0 ||
                  Width + Shape::excess + std::max(1, karatsuba_levels(half)) <= 32);

  /// What the reduction adds to one column at most, in products or, on the 52-bit multiplier, in
  /// units of 2^52: two products of one level each, as `ifma_column_bound` counts them.
  static constexpr int terms =
      ifma ? 2 * (4 * (half + 1) + 12) + 2 : half + 1 + (2 << std::min(Shape::excess, 10));

  template <class Wide>
  ISOSIMD_NOINLINE static void reduce(Limbs<V, Count>& result, Wide& wide) {
    V top = V::splat(0);
    const auto add = [&](int c, V term) ISOSIMD_INLINE {
      if (c < columns) wide[c] = wide[c] + term;
      if (c == columns && !ifma) top = top + term;
    };
    V carry = V::splat(0);
    clear<0, half>(wide, carry, add);
    clear<half, Count - half>(wide, carry, add);
    unrolled<Count, 2 * Count>([&]<int C>() ISOSIMD_INLINE {
      if constexpr (C < columns) {
        result[C - Count] = extract_limb(wide[C], carry);
      } else {
        result[C - Count] = extract_limb(top, carry);
      }
    });
  }

 private:
  ISOSIMD_INLINE static V low_limb(V x) { return x & V::splat(low_bits_mask(Width)); }

  /// The 52-bit multiplier's columns are signed.
  ISOSIMD_INLINE static V above(V x, int bits) {
    return ifma ? shift_right_signed(x, bits) : x >> bits;
  }

  ISOSIMD_INLINE static V extract_limb(V column, V& carry) {
    const V total = column + carry;
    carry = above(total, Width);
    return low_limb(total);
  }

  /// Adds Q * F * 2^l from column `Begin` on, for the Q that clears `Size` columns.
  template <int Begin, int Size, class Wide, class Add>
  ISOSIMD_INLINE static void clear(Wide& wide, V& carry, Add add) {
    constexpr bool corrects = Shape::offset < Size;
    Half q;
    unrolled<0, Size>([&]<int I>() ISOSIMD_INLINE {
      V column = wide[Begin + I];
      if constexpr (corrects && I == Size - 1) {
        const V lowest = ifma ? multiply_add_52<false>(V::splat(0), V(q[0]), V(factor[0]))
                              : multiply_32(V(q[0]), V(factor[0]));
        column = column + low_limb(lowest << Shape::shift);
      }
      q[I] = extract_limb(column, carry);
    });
    if constexpr (Size < half) q[Size] = V::splat(0);

    Limbs<V, half_columns> product;
    if constexpr (ifma) {
      IfmaProduct<V::lanes, Width>::template columns<half, 1, false, false, true>(
          product.slots, q.slots, factor.slots);
    } else {
      IntegerProduct<V::lanes>::template columns<half, false, true>(product.slots, q.slots,
                                                                    factor.slots);
    }

    // The shift splits each column in two. The correction has already added the lowest piece.
    constexpr int first = Begin + Shape::offset;
    V spilled = V::splat(0);
    unrolled<0, half_columns>([&]<int C>() ISOSIMD_INLINE {
      const V column = product[C];
      if constexpr (C > 0 || !corrects) add(first + C, spilled + low_limb(column << Shape::shift));
      spilled = above(column, Width - Shape::shift);
    });
    add(first + half_columns, spilled);
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
