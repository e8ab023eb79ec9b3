/// \file
/// Double-length products on a 52-bit multiplier: Karatsuba over blocks that fit in registers.
#pragma once

#include <isosimd/detail/integer/words.hpp>
#include <isosimd/detail/kernel/limbs/unsigned.hpp>
#include <isosimd/detail/kernel/multiplier/ifma.hpp>
#include <isosimd/detail/simd/simd.hpp>

#include <algorithm>
#include <cstddef>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Below these sizes, Karatsuba's additions cost more than the products that they save.
constexpr bool ifma_splits(int size, int levels, bool square = false) {
  return levels > 0 && size >= (square ? 14 : 8);
}

/// A bound on the absolute value of a product's column, in units of 2^52 and of operand weight.
/// Each level sums four columns of the one below, and corrects for its sums' overflow.
constexpr int ifma_column_bound(int width, int size, int levels) {
  if (!ifma_splits(size, levels)) return 2 * size;
  return 4 * ifma_column_bound(width, (size + 1) / 2, levels - 1) + (width == 52 ? 3 : 12);
}

/// Does not depend on the prime, so primes share the code.
template <int Lanes, int Width>
class IfmaBlocks {
  using Multiplier = IfmaMultiplier<Lanes, Width>;
  using V = IntegerVector<Lanes>;
  using Slot = typename V::Slot;

 public:
  /// An operand's limbs are below 2^limb_bits. A narrow radix keeps a bit for Karatsuba's sums.
  static constexpr int limb_bits = Width == 52 ? 52 : 51;

  /// Writes the 2 * Size columns of a * b, or `Adds` them. A square ignores b.
  /// Columns are signed, though their total is never negative.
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

  /// A narrow radix takes all high halves first. Once shifted, they start the sums of the low ones.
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

  /// Each row completes the cross products of two more columns, which count twice.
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

  /// The sum of an operand's halves. It is `Carried` if its limbs have no bit to spare, and the
  /// bit that leaves the top limb is then kept as a mask.
  template <int Size, bool Carried>
  struct HalfSum {
    static constexpr int half = (Size + 1) / 2;
    Slot limbs[std::size_t{half}];
    V overflow;

    ISOSIMD_INLINE explicit HalfSum(const Slot* x) {
      V carry = V::splat(0);
      unrolled<0, half>([&]<int I>() ISOSIMD_INLINE {
        constexpr int bits = I + 1 < half ? Width : limb_bits;
        V total = x[I] + carry;
        if constexpr (half + I < Size) total = total + x[half + I];
        limbs[I] = Carried ? total & V::splat(low_bits_mask(bits)) : total;
        if constexpr (Carried) carry = total >> bits;
      });
      overflow = V::splat(0) - carry;
    }
  };

  /// One of Karatsuba's three products: in line if it is not split again.
  template <int Size, int Levels, bool Square>
  ISOSIMD_INLINE static void part(Slot* product, const Slot* a, const Slot* b) {
    if constexpr (Size < 8) {
      schoolbook<Size, Square>(a, b, [&](int c, V column) ISOSIMD_INLINE { product[c] = column; });
    } else {
      columns<Size, Levels, Square>(product, a, b);
    }
  }

  /// a * b = L + (M - L - H)X + HX^2, where L, H and M are the products of the lower halves, the
  /// upper halves and the sums of halves.
  template <int Size, int Levels, bool Square, class Output>
  ISOSIMD_INLINE static void karatsuba(const Slot* a, const Slot* b, Output output) {
    constexpr int half = (Size + 1) / 2;
    constexpr int spare = limb_bits - Width;
    constexpr bool carried = Width == 52 || ifma_splits(half, Levels - 1, Square);
    Slot low[std::size_t{2 * half}];
    Slot high[std::size_t{2 * half}];
    Slot middle[std::size_t{2 * half}];
    if constexpr (Size % 2 == 1) high[2 * half - 2] = high[2 * half - 1] = Slot{};

    part<half, Levels - 1, Square>(low, a, b);
    const HalfSum<Size, carried> x(a);
    const HalfSum<Size, carried> y(Square ? a : b);
    part<Size - half, Levels - 1, Square>(high, a + half, b + half);
    part<half, Levels - 1, Square>(middle, x.limbs, y.limbs);

    unrolled<0, half>([&]<int C>() ISOSIMD_INLINE {
      const V shared = low[half + C] - high[C];
      const V overflows = (x.overflow & y.limbs[C]) + (y.overflow & x.limbs[C]);
      output(C, low[C]);
      output(half + C, middle[C] - low[C] + shared);
      output(2 * half + C, middle[half + C] - high[half + C] - shared + (overflows << spare));
    });
    const V both = x.overflow & y.overflow & V::splat(std::uint64_t{1} << (2 * spare));
    output(3 * half, high[half] + both);
    unrolled<3 * half + 1, 2 * Size>([&]<int C>()
                                         ISOSIMD_INLINE { output(C, high[C - 2 * half]); });
  }
};

/// The most limb products in one piece of straight-line reduction code.
inline constexpr int max_ifma_block = 144;

/// As `ifma_column_bound`, for what the word-by-word reduction adds, by halves if it is long.
constexpr int ifma_reduction_bound(int width, int size, int levels) {
  if (size * size <= max_ifma_block) return 2 * size;
  const int half = (size + 1) / 2;
  return 2 * ifma_reduction_bound(width, half, levels) + 2 * ifma_column_bound(width, half, levels);
}

/// How many products fit a signed column, beside the reduction's, a constant and a carry.
constexpr int ifma_weight_products(int width, int count, int levels, int reduction = 0) {
  return ((1 << 11) - 2 - std::max(reduction, ifma_reduction_bound(width, count, levels))) /
         ifma_column_bound(width, count, levels);
}

/// As many levels of Karatsuba's method as leave room for a sum of two products.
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

/// The schedule of one element per lane.
template <int Lanes, int Width, int Count>
class IfmaProduct {
  using V = IntegerVector<Lanes>;
  using Slot = typename V::Slot;
  using Element = Limbs<V, Count>;
  using Blocks = IfmaBlocks<Lanes, Width>;
  static constexpr int levels = ifma_levels(Width, Count);

 public:
  using Multiplier = IfmaMultiplier<Lanes, Width>;
  /// A padded part may touch one column more than a product has. Its value does not matter.
  using Wide = Limbs<V, 2 * Count + 1>;
  static constexpr bool has_square = true;
  static constexpr int longest_block = max_ifma_block;

  /// A product counts twice, since each of its halves is up to 2^52.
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
