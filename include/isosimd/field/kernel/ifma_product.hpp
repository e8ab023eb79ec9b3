/// \file
/// Double-length products on a 52-bit multiplier: Karatsuba over blocks that fit in registers.
#pragma once

#include <algorithm>
#include <cstddef>
#include <isosimd/field/kernel/limbs.hpp>
#include <isosimd/field/words.hpp>
#include <isosimd/simd/multiply_52.hpp>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// sum + x * 2^Bits. Intel's cores shift on the multiplier's port, but add on another too.
template <int Bits, class V>
ISOSIMD_INLINE inline V add_shifted(V sum, V x) {
  if constexpr (Bits == 1) {
    return pinned(sum + x) + x;
  } else {
    return sum + (x << Bits);
  }
}

/// Column sums in registers. The multiplier splits a product at bit 52, so in a narrower radix the
/// high halves are summed apart, and shifted into place once a column.
template <class V, int Width, int Size>
class IfmaColumns {
 public:
  ISOSIMD_INLINE IfmaColumns() {
    unrolled<0, Size>([&]<int C>() ISOSIMD_INLINE { low_[C] = high_[C] = V::splat(0); });
  }

  ISOSIMD_INLINE V& low(int c) { return low_[c]; }
  ISOSIMD_INLINE V& high(int c) { return Width == 52 ? low_[c] : high_[c]; }

  ISOSIMD_INLINE void add(int c, const V& x, const V& y) {
    add_product_52(low_[c], high(c + 1), x, y);
  }

  /// Doubles the halves that `add` puts in column c, when it is only ever given column 0.
  ISOSIMD_INLINE void twice(int c) {
    V& sum = c == 0 ? low(c) : high(c);
    sum = pinned(sum) + sum;
  }

  /// Column c, with its halves merged for good.
  ISOSIMD_INLINE V& settled(int c) {
    low_[c] = total(c);
    high_[c] = V::splat(0);
    return low_[c];
  }

  [[nodiscard]] ISOSIMD_INLINE V total(int c) const {
    return Width == 52 ? low_[c] : add_shifted<52 - Width>(low_[c], high_[c]);
  }

 private:
  V low_[std::size_t{Size}];
  V high_[std::size_t{Size}];
};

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
class IfmaProduct {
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
    const auto emit = [&](int c, V column)
                          ISOSIMD_INLINE { product[c] = Adds ? product[c] + column : column; };
    if constexpr (Splits) {
      karatsuba<Size, Levels, Square>(a, b, emit);
    } else {
      schoolbook<Size, Square>(a, b, emit);
    }
  }

 private:
  template <int Size, bool Square, class Emit>
  ISOSIMD_INLINE static void schoolbook(const Slot* a, const Slot* b, Emit emit) {
    V y[std::size_t{Size}];
    unrolled<0, Size>([&]<int J>() ISOSIMD_INLINE { y[J] = Square ? a[J] : b[J]; });
    if constexpr (Square) {
      square_block(y, emit);
    } else {
      multiply_block(a, y, emit);
    }
  }

  /// A narrow radix takes all high halves first. Once shifted, they start the sums of the low ones.
  template <std::size_t Size, class Emit>
  ISOSIMD_INLINE static void multiply_block(const Slot* a, const V (&y)[Size], Emit emit) {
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
      emit(I, sums[I]);
    });
    unrolled<Size, 2 * Size>([&]<int C>() ISOSIMD_INLINE { emit(C, sums[C]); });
  }

  /// Each row completes the cross products of two more columns, which count twice.
  template <std::size_t Size, class Emit>
  ISOSIMD_INLINE static void square_block(const V (&x)[Size], Emit emit) {
    IfmaColumns<V, Width, 2 * Size> cross;
    unrolled<0, Size>([&]<int I>() ISOSIMD_INLINE {
      unrolled<I + 1, Size>([&]<int J>() ISOSIMD_INLINE { cross.add(I + J, x[I], x[J]); });
      IfmaColumns<V, Width, 2> sums;
      sums.low(0) = add_shifted<1>(V::splat(0), cross.total(2 * I));
      sums.low(1) = add_shifted<1>(V::splat(0), cross.total(2 * I + 1));
      sums.add(0, x[I], x[I]);
      emit(2 * I, sums.low(0));
      emit(2 * I + 1, sums.total(1));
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
  template <int Size, int Levels, bool Square, class Emit>
  ISOSIMD_INLINE static void karatsuba(const Slot* a, const Slot* b, Emit emit) {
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
      emit(C, low[C]);
      emit(half + C, middle[C] - low[C] + shared);
      emit(2 * half + C, middle[half + C] - high[half + C] - shared + (overflows << spare));
    });
    const V both = x.overflow & y.overflow & V::splat(std::uint64_t{1} << (2 * spare));
    emit(3 * half, high[half] + both);
    unrolled<3 * half + 1, 2 * Size>([&]<int C>() ISOSIMD_INLINE { emit(C, high[C - 2 * half]); });
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
