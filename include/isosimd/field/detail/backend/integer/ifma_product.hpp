/// \file
/// Double-length products on IFMA. Karatsuba's method splits them into blocks whose columns fit in
/// registers.
#pragma once

#include <isosimd/core/detail/integer/words.hpp>
#include <isosimd/field/detail/backend/integer/costs.hpp>
#include <isosimd/field/detail/backend/integer/ifma.hpp>
#include <isosimd/field/detail/backend/integer/limbs.hpp>
#include <isosimd/simd/detail/simd.hpp>

#include <algorithm>
#include <cstddef>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Whether to apply Karatsuba's method. Below these sizes, its additions cost more than the
/// products that it saves.
constexpr bool ifma_splits(int size, int levels, bool square = false) {
  const int shortest_product = has_two_ifma_units ? 16 : 8;
  const int shortest_square = has_two_ifma_units ? 20 : 14;
  return levels > 0 && size >= (square ? shortest_square : shortest_product);
}

/// A bound on the absolute value of a column, in units of 2^52, for factors of weight one. A
/// block's column has `size` low parts and `size` high parts. A level of Karatsuba's method adds
/// four columns of the level below, and the corrections for the overflow of a `PartSum`.
constexpr int ifma_column_bound(int width, int size, int levels) {
  if (!ifma_splits(size, levels)) return 2 * size;
  return 4 * ifma_column_bound(width, (size + 1) / 2, levels - 1) + (width == 52 ? 3 : 12);
}

/// The products do not depend on the prime, so primes of one length share the code.
template <int Lanes, int Width>
class IfmaBlocks {
  using Multiplier = IfmaMultiplier<Lanes, Width>;
  using V = IntegerVector<Lanes>;
  using Slot = typename V::Slot;

 public:
  /// A factor's limbs must be below 2^limb_bits. A radix below 2^52 reserves one bit for
  /// Karatsuba's sums.
  static constexpr int limb_bits = Width == 52 ? 52 : 51;

  /// Writes the 2 * Size columns of a * b, or adds them to `product` if `Adds`. A square ignores b.
  /// A single column may be negative.
  template <int Size, int Levels, bool Square, bool Adds = false,
            bool Splits = ifma_splits(Size, Levels, Square)>
  ISOSIMD_NOINLINE static void columns(Slot* product, const Slot* a, const Slot* b) {
    const auto output = [&](int c, V column)
                            ISOSIMD_INLINE { product[c] = Adds ? product[c] + column : column; };
    if constexpr (Splits) {
      karatsuba<Size, Levels, Square>(a, b, output);
    } else {
      schoolbook<Size, Square>(a, b, output);
    }
  }

 private:
  template <int Size, bool Square, class Output>
  ISOSIMD_INLINE static void schoolbook(const Slot* a, const Slot* b, Output output) {
    V y[std::size_t{Size}];
    unrolled<0, Size>([&]<int J>() ISOSIMD_INLINE { y[J] = Square ? a[J] : b[J]; });
    if constexpr (Square) {
      square_block(y, output);
    } else {
      multiply_block(a, y, output);
    }
  }

  /// Operand scanning. In a radix below 2^52, all high parts are summed first and shifted into
  /// place. The low parts are then added to them, so each column needs only one register.
  template <std::size_t Size, class Output>
  ISOSIMD_INLINE static void multiply_block(const Slot* a, const V (&y)[Size], Output output) {
    V sums[2 * Size];
    unrolled<0, 2 * Size>([&]<int C>() ISOSIMD_INLINE { sums[C] = V::splat(0); });
    if constexpr (Width < 52) {
      unrolled<0, Size>([&]<int I>() ISOSIMD_INLINE {
        unrolled<0, Size>([&]<int J>() ISOSIMD_INLINE {
          sums[I + J + 1] = multiply_add_52<true>(sums[I + J + 1], V(a[I]), y[J]);
        });
      });
      unrolled<1, 2 * Size>(
          [&]<int C>() ISOSIMD_INLINE { sums[C] = add_shifted<52 - Width>(V::splat(0), sums[C]); });
    }
    unrolled<0, Size>([&]<int I>() ISOSIMD_INLINE {
      const V x = a[I];
      unrolled<0, Size>([&]<int J>() ISOSIMD_INLINE {
        if constexpr (Width < 52) {
          sums[I + J] = multiply_add_52<false>(sums[I + J], x, y[J]);
        } else {
          add_product_52(sums[I + J], sums[I + J + 1], x, y[J]);
        }
      });
      output(I, sums[I]);
    });
    unrolled<Size, 2 * Size>([&]<int C>() ISOSIMD_INLINE { output(C, sums[C]); });
  }

  /// Row i completes the cross products of columns 2i and 2i + 1. Those are doubled, and the square
  /// of limb i is added.
  template <std::size_t Size, class Output>
  ISOSIMD_INLINE static void square_block(const V (&x)[Size], Output output) {
    Columns<Multiplier, 2 * Size> cross;
    unrolled<0, Size>([&]<int I>() ISOSIMD_INLINE {
      unrolled<I + 1, Size>([&]<int J>() ISOSIMD_INLINE { cross.add(I + J, x[I], x[J]); });
      Columns<Multiplier, 2> sums;
      sums.at[0].low = add_shifted<1>(V::splat(0), cross.at[2 * I].total());
      sums.at[1].low = add_shifted<1>(V::splat(0), cross.at[2 * I + 1].total());
      sums.add(0, x[I], x[I]);
      output(2 * I, sums.at[0].low);
      output(2 * I + 1, sums.at[1].total());
    });
  }

  /// The sum of an operand's low and high parts. It must be `Carried` if its limbs have no spare
  /// bit. The carry out of the top limb then becomes the mask `overflow`.
  template <int Size, bool Carried>
  struct PartSum {
    static constexpr int split = (Size + 1) / 2;
    Slot limbs[std::size_t{split}];
    V overflow;

    ISOSIMD_INLINE explicit PartSum(const Slot* x) {
      V carry = V::splat(0);
      unrolled<0, split>([&]<int I>() ISOSIMD_INLINE {
        constexpr int bits = I + 1 < split ? Width : limb_bits;
        V total = x[I] + carry;
        if constexpr (split + I < Size) total = total + x[split + I];
        limbs[I] = Carried ? total & V::splat(low_bits_mask(bits)) : total;
        if constexpr (Carried) carry = total >> bits;
      });
      overflow = V::splat(0) - carry;
    }
  };

  /// One of Karatsuba's three products. A short one is not worth a call.
  template <int Size, int Levels, bool Square>
  ISOSIMD_INLINE static void part(Slot* product, const Slot* a, const Slot* b) {
    if constexpr (Size < 8) {
      schoolbook<Size, Square>(a, b, [&](int c, V column) ISOSIMD_INLINE { product[c] = column; });
    } else {
      columns<Size, Levels, Square>(product, a, b);
    }
  }

  /// The method of `KaratsubaLevel`, unrolled. If the sums of parts are x + cX and y + dX with
  /// overflow bits c and d, then M = xy + (cy + dx) X + cd X^2. Masks add the last two terms.
  template <int Size, int Levels, bool Square, class Output>
  ISOSIMD_INLINE static void karatsuba(const Slot* a, const Slot* b, Output output) {
    constexpr int split = (Size + 1) / 2;
    constexpr int spare = limb_bits - Width;
    constexpr bool carried = Width == 52 || ifma_splits(split, Levels - 1, Square);
    Slot low[std::size_t{2 * split}];
    Slot high[std::size_t{2 * split}];
    Slot middle[std::size_t{2 * split}];
    if constexpr (Size % 2 == 1) high[2 * split - 2] = high[2 * split - 1] = Slot{};

    part<split, Levels - 1, Square>(low, a, b);
    const PartSum<Size, carried> x(a);
    const PartSum<Size, carried> y(Square ? a : b);
    part<Size - split, Levels - 1, Square>(high, a + split, b + split);
    part<split, Levels - 1, Square>(middle, x.limbs, y.limbs);

    unrolled<0, split>([&]<int C>() ISOSIMD_INLINE {
      const V shared = low[split + C] - high[C];
      const V overflows = (x.overflow & y.limbs[C]) + (y.overflow & x.limbs[C]);
      output(C, low[C]);
      output(split + C, middle[C] - low[C] + shared);
      output(2 * split + C, middle[split + C] - high[split + C] - shared + (overflows << spare));
    });
    const V both = x.overflow & y.overflow & V::splat(std::uint64_t{1} << (2 * spare));
    output(3 * split, high[split] + both);
    unrolled<3 * split + 1, 2 * Size>([&]<int C>()
                                          ISOSIMD_INLINE { output(C, high[C - 2 * split]); });
  }
};

/// The most limb products that a reduction unrolls in one block.
inline constexpr int max_ifma_block = 144;

/// What the word-by-word reduction adds to a column, in units of 2^52. A long one splits into two
/// shorter reductions and two products.
constexpr int ifma_reduction_bound(int width, int size, int levels) {
  if (size * size <= max_ifma_block) return 2 * size;
  const int split = (size + 1) / 2;
  return 2 * ifma_reduction_bound(width, split, levels) +
         2 * ifma_column_bound(width, split, levels);
}

/// `Limits::weight_products`. A signed column holds 2^11 units of 2^52. The reduction takes its
/// share, and Fp2's offset and a carry take one each.
constexpr int ifma_weight_products(int width, int count, int levels, int reduction = 0) {
  return ((1 << 11) - 2 - std::max(reduction, ifma_reduction_bound(width, count, levels))) /
         ifma_column_bound(width, count, levels);
}

/// The most levels of Karatsuba's method with which two products can still share a reduction.
constexpr int ifma_levels(int width, int count) {
  int levels = 3;
  while (levels > 0 && ifma_weight_products(width, count, levels) < 2) --levels;
  return levels;
}

template <class P>
constexpr bool ifma_radix_fits(int width) {
  return width > 30 && width <= 52 &&
         ifma_weight_products(width, unsigned_limb_count<P>(width), 0) >= 1;
}

/// The product schedule for one element per lane.
template <int Lanes, int Width, int Count>
class IfmaProduct {
  using V = IntegerVector<Lanes>;
  using Slot = typename V::Slot;
  using Element = Limbs<V, Count>;
  using Blocks = IfmaBlocks<Lanes, Width>;
  static constexpr int levels = ifma_levels(Width, Count);

 public:
  using Multiplier = IfmaMultiplier<Lanes, Width>;
  /// One column more than a product has. A long reduction may write to it, but never uses the
  /// value.
  using Wide = Limbs<V, 2 * Count + 1>;
  static constexpr bool has_square = true;
  static constexpr Costs costs{ifma_velu_rows};
  static constexpr int longest_block = max_ifma_block;

  /// Each limb product of the reduction adds a low and a high part, so it counts as two units of
  /// 2^52.
  template <class Mod>
  static constexpr Limits limits(int terms) {
    return unsigned_limits<typename Mod::Prime>(
        Width, Count, 1 << (Blocks::limb_bits - Width),
        ifma_weight_products(Width, Count, levels, 2 * terms));
  }

  template <bool Square>
  static void multiply(Wide& wide, const Element& x, const Element& y) {
    Blocks::template columns<Count, levels, Square>(wide.slot, x.slot, y.slot);
  }

  static void start_sum(Wide& wide, const Element& x, const Element& y) {
    multiply<false>(wide, x, y);
  }

  static void add_to_sum(Wide& wide, const Element& x, const Element& y) {
    add_part<Count>(wide.slot, x.slot, y.slot);
  }

  template <int Size>
  ISOSIMD_INLINE static void add_part(Slot* columns, const Slot* x, const Slot* y) {
    Blocks::template columns<Size, levels, false, true>(columns, x, y);
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
