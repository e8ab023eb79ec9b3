/// \file
/// Double-length products that take two limb products from one 52-bit multiplication.
#pragma once

#include <isosimd/detail/kernel/limbs/unsigned.hpp>
#include <isosimd/detail/kernel/multiplier/ifma.hpp>
#include <isosimd/detail/kernel/multiplier/karatsuba.hpp>

#include <algorithm>
#include <cstddef>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The most limbs of a straight-line product. Longer ones are split by Karatsuba's method.
inline constexpr int max_paired_block = 25;

constexpr int paired_levels(int size) {
  return size <= max_paired_block ? 0 : 1 + paired_levels((size + 1) / 2);
}

/// Does not depend on the prime. An operand's limbs are below 2^(51 - paired_levels(Size)).
template <int Lanes, int Width>
class PairedIfmaBlocks {
 public:
  using V = IntegerVector<Lanes>;
  using Slot = typename V::Slot;
  static constexpr int spill = 1;

  /// Writes the 2 * Size columns of a * b, or `Adds` them. A square ignores b.
  /// Columns are signed, though their total is never negative.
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
  using Halves = ProductHalves<V>;

  /// Columns that are summed together. Each takes two registers for sums and two for operands.
  static constexpr int group = vector_registers == 32 ? 5 : 2;

  /// Scans the columns a group at a time, and stores each once. start<C>(sum) begins column C,
  /// load(i) comes before limb i is first needed, and add(sum, i, j) for each i < j in the column.
  template <int Size, class Start, class Load, class Add, class Output>
  ISOSIMD_INLINE static void scan(Start start, Load load, Add add, Output output) {
    V overlap = V::splat(0);
    unrolled<0, (2 * Size - 2) / group + 1>([&]<int G>() ISOSIMD_INLINE {
      constexpr int first = G * group;
      constexpr int last = std::min(first + group, 2 * Size - 1);
      constexpr int top = std::max(0, first - Size + 1);
      Halves sums[std::size_t{group}];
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

  /// a_i b_j + a_j b_i = (a_i + a_j)(b_i + b_j) - a_i b_i - a_j b_j, and a column's last terms are
  /// a running sum (Weimerskirch and Paar; Scott, Missing a trick).
  template <int Size, class Output>
  ISOSIMD_INLINE static void multiply_block(const Slot* a, const Slot* b, Output output) {
    const V zero = V::splat(0);
    Halves diagonal{zero, zero};  // the running sum, negated from column Size on
    V x[std::size_t{Size}];
    V y[std::size_t{Size}];
    scan<Size>(
        [&]<int C>(Halves& sum) ISOSIMD_INLINE {
          diagonal.add(a[C % Size], b[C % Size]);
          sum = C < Size ? Halves{zero - diagonal.low, zero - diagonal.high} : diagonal;
          if constexpr (C == Size - 1) diagonal = sum;
          if constexpr (C % 2 == 0) sum.add(pinned(V(a[C / 2])) + a[C / 2], b[C / 2]);
        },
        [&](int i) ISOSIMD_INLINE {
          x[i] = pinned(V(a[i]));
          y[i] = pinned(V(b[i]));
        },
        [&](Halves& sum, int i, int j) ISOSIMD_INLINE { sum.add(x[i] + x[j], y[i] + y[j]); },
        output);
  }

  /// Plain products, whose first factor is doubled.
  template <int Size, class Output>
  ISOSIMD_INLINE static void square_block(const Slot* a, Output output) {
    V x[std::size_t{Size}];
    scan<Size>(
        [&]<int C>(Halves& sum) ISOSIMD_INLINE {
          sum = {V::splat(0), V::splat(0)};
          if constexpr (C % 2 == 0) sum.add(a[C / 2], a[C / 2]);
        },
        [&](int i) ISOSIMD_INLINE { x[i] = pinned(V(a[i])); },
        [&](Halves& sum, int i, int j) ISOSIMD_INLINE { sum.add(x[i] + x[i], x[j]); }, output);
  }
};

/// The fewest limbs that Karatsuba's method halves evenly, so that one block serves throughout.
template <class P>
constexpr int paired_limb_count(int width) {
  const int count = unsigned_limb_count<P>(width);
  const int step = 1 << paired_levels(count);
  return (count + step - 1) / step * step;
}

/// How many lower halves of limb products can be left in a column, with either sign.
constexpr int paired_column_terms(int size) {
  return size <= max_paired_block ? size + 1 : 4 * paired_column_terms((size + 1) / 2);
}

/// Pairs and each level of Karatsuba's method take a spare bit of a factor.
template <class P>
constexpr Limits paired_limits(int width) {
  const int count = paired_limb_count<P>(width);
  const int spare_bits = 51 - paired_levels(count) - width;
  return unsigned_limits<P>(width, count, spare_bits < 0 ? 0 : 1 << spare_bits,
                            paired_weight_products(width, count, paired_column_terms(count)));
}

/// The schedule of one element per lane. Two multiplications and two additions replace four
/// multiplications, which balances the ports.
template <int Lanes, int Width, int Count>
struct PairedIfmaProduct {
  using Multiplier = IfmaMultiplier<Lanes, Width>;
  using Blocks = PairedIfmaBlocks<Lanes, Width>;
  using Element = Limbs<IntegerVector<Lanes>, Count>;
  using Wide = Limbs<IntegerVector<Lanes>, 2 * Count>;
  static constexpr bool has_square = true;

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
