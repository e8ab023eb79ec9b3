/// \file
/// Double-length products on IFMA, in which one multiplication serves two limb products.
#pragma once

#include <isosimd/field/detail/backend/integer/costs.hpp>
#include <isosimd/field/detail/backend/integer/ifma.hpp>
#include <isosimd/field/detail/backend/integer/karatsuba.hpp>
#include <isosimd/field/detail/backend/integer/limbs.hpp>

#include <algorithm>
#include <cstddef>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The most limbs of an unrolled product. Karatsuba's method splits longer ones.
inline constexpr int max_paired_block = 25;

constexpr int paired_levels(int size) {
  return size <= max_paired_block ? 0 : 1 + paired_levels((size + 1) / 2);
}

/// The products do not depend on the prime. A factor's limbs must be below
/// 2^(51 - paired_levels(Size)), since pairing and each level of Karatsuba's method add a bit.
template <int Lanes, int Width>
class PairedIfmaBlocks {
 public:
  using V = IntegerVector<Lanes>;
  using Slot = typename V::Slot;
  static constexpr int spill = 1;

  /// Writes the 2 * Size columns of a * b, or adds them to `product` if `Adds`. A square ignores b.
  /// A single column may be negative.
  template <int Size, bool Square, bool Adds = false>
  ISOSIMD_NOINLINE static void columns(Slot* product, const Slot* a, const Slot* b) {
    const auto output = [&](int c, V column)
                            ISOSIMD_INLINE { product[c] = Adds ? product[c] + column : column; };
    if constexpr (Size > max_paired_block && Adds) {
      Limbs<V, 2 * Size> term;
      columns<Size, Square>(term.slot, a, b);
      for_each_limb<2 * Size>([&](int c) ISOSIMD_INLINE { output(c, term[c]); });
    } else if constexpr (Size > max_paired_block) {
      KaratsubaLevel<PairedIfmaBlocks, Size>::template multiply<Square>(product, a, b);
    } else if constexpr (Square) {
      square_block<Size>(a, output);
    } else {
      multiply_block<Size>(a, b, output);
    }
  }

 private:
  using Column = SplitColumn<V>;

  /// How many columns are summed at once. Each takes two registers for its sums and two for
  /// operands.
  static constexpr int columns_at_once = vector_registers == 32 ? 5 : 2;

  /// Product scanning, `columns_at_once` at a time, which stores each column once.
  ///
  /// - start<C>(sum) initialises column C.
  /// - load(i) is called before limb i is first used for these columns.
  /// - add(sum, i, j) is called for each i < j, with the sum of column i + j.
  template <int Size, class Start, class Load, class Add, class Output>
  ISOSIMD_INLINE static void scan(Start start, Load load, Add add, Output output) {
    V overlap = V::splat(0);
    unrolled<0, (2 * Size - 2) / columns_at_once + 1>([&]<int G>() ISOSIMD_INLINE {
      constexpr int first = G * columns_at_once;
      constexpr int last = std::min(first + columns_at_once, 2 * Size - 1);
      constexpr int top = std::max(0, first - Size + 1);
      Column sums[std::size_t{columns_at_once}];
      forget_loads();
      unrolled<first, last>([&]<int C>()
                                ISOSIMD_INLINE { start.template operator()<C>(sums[C - first]); });
      forget_loads();
      unrolled<top, last / 2>([&]<int I>() ISOSIMD_INLINE {
        if constexpr (I == top || I + I <= first) load(I);
        unrolled<std::max(I + 1, first - I), std::min(Size, last - I)>([&]<int J>() ISOSIMD_INLINE {
          if constexpr (I == top || I + J == first) load(J);
          add(sums[I + J - first], I, J);
        });
      });
      unrolled<first, last>([&]<int C>() ISOSIMD_INLINE {
        output(C, sums[C - first].low + overlap);
        overlap = sums[C - first].high << (52 - Width);
      });
    });
    output(2 * Size - 1, overlap);
  }

  /// Computes each pair of limb products with one multiplication:
  ///
  ///     a_i b_j + a_j b_i = (a_i + a_j)(b_i + b_j) - a_i b_i - a_j b_j.
  ///
  /// A column subtracts a_i b_i for all the limbs i that it involves. That range changes by one
  /// limb from column to column, so it is a running sum (Weimerskirch and Paar; Scott, Missing a
  /// trick). An even column c needs + a_i b_i for i = c / 2, and so adds that product twice.
  template <int Size, class Output>
  ISOSIMD_INLINE static void multiply_block(const Slot* a, const Slot* b, Output output) {
    const V zero = V::splat(0);
    Column diagonal{zero, zero};  // the running sum, negated from column Size on
    V x[std::size_t{Size}];
    V y[std::size_t{Size}];
    scan<Size>(
        [&]<int C>(Column& sum) ISOSIMD_INLINE {
          diagonal.add(a[C % Size], b[C % Size]);
          sum = C < Size ? Column{zero - diagonal.low, zero - diagonal.high} : diagonal;
          if constexpr (C == Size - 1) diagonal = sum;
          if constexpr (C % 2 == 0) sum.add(pinned(V(a[C / 2])) + a[C / 2], b[C / 2]);
        },
        [&](int i) ISOSIMD_INLINE {
          x[i] = pinned(V(a[i]));
          y[i] = pinned(V(b[i]));
        },
        [&](Column& sum, int i, int j) ISOSIMD_INLINE { sum.add(x[i] + x[j], y[i] + y[j]); },
        output);
  }

  /// Pairing saves nothing in a square, which computes each cross product once, as 2 a_i * a_j.
  template <int Size, class Output>
  ISOSIMD_INLINE static void square_block(const Slot* a, Output output) {
    V x[std::size_t{Size}];
    scan<Size>(
        [&]<int C>(Column& sum) ISOSIMD_INLINE {
          sum = {V::splat(0), V::splat(0)};
          if constexpr (C % 2 == 0) sum.add(a[C / 2], a[C / 2]);
        },
        [&](int i) ISOSIMD_INLINE { x[i] = pinned(V(a[i])); },
        [&](Column& sum, int i, int j) ISOSIMD_INLINE { sum.add(x[i] + x[i], x[j]); }, output);
  }
};

/// The fewest limbs that every level of Karatsuba's method splits evenly, so that all blocks share
/// one piece of code.
template <class P>
constexpr int paired_limb_count(int width) {
  const int count = unsigned_limb_count<P>(width);
  const int step = 1 << paired_levels(count);
  return (count + step - 1) / step * step;
}

/// A bound on the low parts that a column adds or subtracts, after those that cancel. Each level of
/// Karatsuba's method combines four columns of the level below.
constexpr int paired_column_terms(int size) {
  return size <= max_paired_block ? size + 1 : 4 * paired_column_terms((size + 1) / 2);
}

/// Of IFMA's 52 bits, pairing takes one, and so does each level of Karatsuba's method. The rest
/// above `width` are for a factor's weight.
template <class P>
constexpr Limits paired_limits(int width) {
  const int count = paired_limb_count<P>(width);
  const int spare_bits = 51 - paired_levels(count) - width;
  return unsigned_limits<P>(width, count, spare_bits < 0 ? 0 : 1 << spare_bits,
                            paired_weight_products(width, count, paired_column_terms(count)));
}

/// The product schedule for one element per lane. Two IFMA instructions and two additions replace
/// four IFMA instructions, which spreads the work over more ports.
template <int Lanes, int Width, int Count>
struct PairedIfmaProduct {
  using Multiplier = IfmaMultiplier<Lanes, Width>;
  using Blocks = PairedIfmaBlocks<Lanes, Width>;
  using Element = Limbs<IntegerVector<Lanes>, Count>;
  using Wide = Limbs<IntegerVector<Lanes>, 2 * Count>;
  static constexpr bool has_square = true;
  static constexpr Costs costs{paired_ifma_velu_rows};

  template <class Mod>
  static constexpr Limits limits(int /*terms*/) {
    return paired_limits<typename Mod::Prime>(Width);
  }

  template <bool Square>
  static void multiply(Wide& wide, const Element& x, const Element& y) {
    Blocks::template columns<Count, Square>(wide.slot, x.slot, y.slot);
  }

  static void start_sum(Wide& wide, const Element& x, const Element& y) {
    multiply<false>(wide, x, y);
  }

  static void add_to_sum(Wide& wide, const Element& x, const Element& y) {
    Blocks::template columns<Count, false, true>(wide.slot, x.slot, y.slot);
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
