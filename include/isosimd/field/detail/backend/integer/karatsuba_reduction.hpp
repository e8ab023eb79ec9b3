/// \file
/// The Karatsuba reduction for p = 2^l * F - 1, with one element per lane.
#pragma once

#include <isosimd/field/detail/backend/common/karatsuba_shape.hpp>
#include <isosimd/field/detail/backend/spread/product.hpp>

#include <algorithm>
#include <cstddef>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The algorithm of `KaratsubaShape`. It runs on the 32-bit multiplier, or on IFMA for limbs above
/// 30 bits. For the input T, the result is carried and below T / R + p.
template <class P, std::size_t Elements, int Width, int Count>
class LaneKaratsubaReduction {
  using Shape = KaratsubaShape<P, Width, Count>;
  using M = MultiplierFor<int{Elements}, Width>;
  using V = typename M::V;
  static constexpr int half = Shape::half;
  static constexpr bool ifma = Width > 30;
  using Factor = Limbs<V, half>;

  static constexpr Factor factor = [] {
    Factor limbs{};
    for (int i = 0; i < half; ++i) {
      limbs[i] = V::Slot::splat(bit_field(Shape::factor, i * Width, i + 1 < half ? Width : 64));
    }
    return limbs;
  }();

  /// How many columns a product has, for factors of `Count` limbs and of `half` limbs.
  static constexpr int columns = ifma ? 2 * Count : 2 * Count - 1;
  static constexpr int step_columns = ifma ? 2 * half : 2 * half - 1;

 public:
  /// On the 32-bit multiplier, F may be longer than `half` limbs. Its top limb then holds the
  /// excess, and Karatsuba's sums must still fit 32 bits.
  static constexpr bool fits =
      Shape::balanced &&
      (ifma ? half >= 4 && Shape::excess == 0
            : Shape::excess == 0 ||
                  Width + Shape::excess + std::max(1, karatsuba_levels(half)) <= 32);

  /// On IFMA, the reduction adds two products with one level of Karatsuba's method each.
  /// `ifma_column_bound` has their size.
  static constexpr int terms =
      ifma ? 4 * (half + 1) + 12 + 1 : half + 1 + (2 << std::min(Shape::excess, 10));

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
        result[C - Count] = extract_limb<M>(wide[C], carry);
      } else {
        result[C - Count] = extract_limb<M>(top, carry);
      }
    });
  }

 private:
  ISOSIMD_INLINE static V low_limb(V x) { return x & V::splat(low_bits_mask(Width)); }

  /// x / 2^bits, rounded down. IFMA's columns are signed.
  ISOSIMD_INLINE static V above(V x, int bits) {
    return ifma ? shift_right_signed(x, bits) : x >> bits;
  }

  /// One of the two steps: finds the Q that clears `Size` columns from `Begin` on, and adds
  /// Q * F * 2^l. `carry` runs through the cleared columns.
  template <int Begin, int Size, class Wide, class Add>
  ISOSIMD_INLINE static void clear(Wide& wide, V& carry, Add add) {
    constexpr bool corrects = Shape::offset < Size;
    Factor q;
    unrolled<0, Size>([&]<int I>() ISOSIMD_INLINE {
      V column = wide[Begin + I];
      if constexpr (corrects && I == Size - 1) {
        column = column + low_limb(M::low_product(q[0], factor[0]) << Shape::shift);
      }
      q[I] = extract_limb<M>(column, carry);
    });
    if constexpr (Size < half) q[Size] = V::splat(0);

    Limbs<V, step_columns> product;
    if constexpr (ifma) {
      IfmaBlocks<V::lanes, Width>::template columns<half, 1, false, false, true>(
          product.slot, q.slot, factor.slot);
    } else {
      Int32Blocks<V::lanes>::template columns<half, false, true>(product.slot, q.slot, factor.slot);
    }

    // Multiplying by 2^shift splits each column over two. If Q's top limb was corrected, that has
    // already added the lowest piece.
    constexpr int first = Begin + Shape::offset;
    V spilled = V::splat(0);
    unrolled<0, step_columns>([&]<int C>() ISOSIMD_INLINE {
      const V column = product[C];
      if constexpr (C > 0 || !corrects) add(first + C, spilled + low_limb(column << Shape::shift));
      spilled = above(column, Width - Shape::shift);
    });
    add(first + step_columns, spilled);
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
