/// \file
/// Four products and their folding reductions on eight lanes of IFMA, with two lanes for each.
#pragma once

#include <isosimd/field/detail/backend/packed/columns.hpp>
#include <isosimd/simd/detail/simd.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Lanes i and 4 + i hold the same factors, and share the rows of every stage: the lower lane takes
/// the even rows, and the upper lane the odd ones. A column is the sum of its two lanes.
/// Word-by-word steps cannot be shared, since each waits for the one before. So the reduction is
/// that of `Folding`, which needs at least three limbs.
template <class P>
class SharedColumns {
  using V = IntegerVector<8>;
  static constexpr int count = unsigned_limb_count<P>(52);
  static constexpr int folded = count - 2;
  using Mod = Modulus<P, 52, count>;

 public:
  /// Like `PackedColumns::reduced_sum` for one product T, but the result is below T / R + (1 +
  /// count / B) p. Its limbs are below 4 * count * B.
  template <class Factors, class Output>
  ISOSIMD_INLINE static void reduced_product(Factors factors, Output output) {
    const Table& constants = in_memory(table);
    const V zero = V::splat(0);
    V columns[std::size_t{2 * count + 1}];
    unrolled<0, 2 * count + 1>([&]<int C>() ISOSIMD_INLINE { columns[C] = zero; });
    const auto add = [&](int c, V left, V right) ISOSIMD_INLINE {
      add_product_52(columns[c], columns[c + 1], left, right);
    };

    // Stage 1: the low columns of the product. The upper lanes take the right factor one limb
    // higher, which aligns their columns with those of the lower lanes. The time is that of the
    // longest dependent chain, so a column's low and high parts have an accumulator each.
    constexpr int row_count = (count + 1) / 2;
    V rows[std::size_t{row_count}];
    V staggered[std::size_t{count + 1}];
    FactorLimbs<1> below{{zero}, {zero}};
    unrolled<0, count + 1>([&]<int I>() ISOSIMD_INLINE {
      FactorLimbs<1> limbs{{zero}, {zero}};
      if constexpr (I < count) limbs = factors.template operator()<I>();
      if constexpr (I % 2 == 1) rows[I / 2] = halves(below.left[0], limbs.left[0]);
      staggered[I] = halves(limbs.right[0], below.right[0]);
      below = limbs;
    });
    const auto multiply = [&]<int C>() ISOSIMD_INLINE {
      V low = zero;
      V high = zero;
      unrolled<std::max(0, (C - count + 1) / 2), std::min(row_count, C / 2 + 1)>(
          [&]<int K>()
              ISOSIMD_INLINE { add_product_52(low, high, rows[K], staggered[C - 2 * K]); });
      columns[C] = columns[C] + low;
      columns[C + 1] = columns[C + 1] + high;
    };
    unrolled<0, count>(multiply);

    // Stage 2: carry all but two of those into limbs, and add each times its power of B modulo p.
    V carry = zero;
    const auto next_limb = [&](int c) ISOSIMD_INLINE {
      const V column = total(columns[c]) + carry;
      carry = column >> 52;
      return column;
    };
    unrolled<0, (folded + 1) / 2>([&]<int K>() ISOSIMD_INLINE {
      const V even = next_limb(2 * K);
      const V limbs = halves(even, 2 * K + 1 < folded ? next_limb(2 * K + 1) : zero);
      unrolled<0, count>([&]<int J>()
                             ISOSIMD_INLINE { add(folded + J, limbs, constants.powers[K][J]); });
    });

    // Stage 3: two Montgomery steps clear the other two. Both lanes find both multipliers, and the
    // high columns of the product hide their latency. The low part of a multiplier times p would
    // only round its column up to a multiple of B.
    const V minus_inverse = constants.minus_inverse;
    const V lowest = total(columns[folded]) + carry;
    const V first = multiply_add_52<false>(zero, lowest, minus_inverse);
    const V next = total(columns[folded + 1]) + ((lowest + constants.mask) >> 52) +
                   multiply_add_52<true>(zero, first, V(constants.lowest_limbs[0])) +
                   multiply_add_52<false>(zero, first, V(constants.lowest_limbs[1]));
    const V multipliers = halves(first, multiply_add_52<false>(zero, next, minus_inverse));
    unrolled<count, 2 * count>(multiply);
    columns[count] = multiply_add_52<true>(columns[count], multipliers, V(constants.prime[1]));
    unrolled<2, count + 1>(
        [&]<int J>() ISOSIMD_INLINE { add(folded + J, multipliers, constants.prime[J]); });
    output(0, total(columns[count]) + ((next + constants.mask) >> 52));
    unrolled<1, count>([&]<int I>() ISOSIMD_INLINE { output(I, total(columns[count + I])); });
  }

 private:
  /// The lower lanes of one vector, and the upper lanes of another. A shuffle would take longer.
  ISOSIMD_INLINE static V halves(V lower, V upper) {
    constexpr auto is_upper = tabulated<8>([](int i) { return i < 4 ? 0 : ~std::uint64_t{0}; });
    return blended(lane_constants<is_upper>(), upper, lower);
  }

  ISOSIMD_INLINE static V total(V column) {
    return column + permuted<std::array{4, 5, 6, 7, 0, 1, 2, 3}>(column);
  }

  struct Table {
    using Slot = typename V::Slot;

    Slot powers[std::size_t{(folded + 1) / 2}]
               [std::size_t{count}]{};     ///< two rows of a `FoldTable`
    Slot prime[std::size_t{count + 1}]{};  ///< staggered
    Slot lowest_limbs[2]{Slot::splat(Mod::limb(P::value, 0)), Slot::splat(Mod::limb(P::value, 1))};
    Slot minus_inverse = Slot::splat(Mod::minus_inverse);
    Slot mask = Slot::splat(Mod::limb_mask);

    constexpr Table() {
      constexpr FoldTable<Mod, UniformRows<Mod, std::uint64_t>, folded> fold;
      for (int lane = 0; lane < 8; ++lane) {
        const int odd = lane / 4;
        for (int j = 0; j <= count; ++j) prime[j].lane[lane] = Mod::limb(P::value, j - odd);
        for (int i = odd; i < folded; i += 2) {
          for (int j = 0; j < count; ++j) powers[i / 2][j].lane[lane] = fold.row[i].limbs[j];
        }
      }
    }
  };
  static constexpr Table table{};
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
