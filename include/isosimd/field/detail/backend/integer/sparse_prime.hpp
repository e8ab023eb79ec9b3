/// \file
/// Montgomery's reduction for a sparse prime p = 2^e * f - 1. It serves one element per lane, on
/// any multiplier of unsigned limbs.
#pragma once

#include <isosimd/field/detail/backend/common/columns.hpp>
#include <isosimd/field/detail/backend/common/modulus.hpp>

#include <algorithm>
#include <cstddef>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Costello, Longa and Naehrig (2016), Algorithm 1. It adds m * (p + 1) to the input T, column by
/// column, which needs few registers.
///
/// Column c receives m_i * f_j for all i + j + zeros = c, where f_j are the nonzero limbs of p + 1.
/// Since zeros > 0, all those m_i come from lower columns. Once carried, a column below `count` is
/// itself m_c, and a higher one is a limb of the result.
///
/// As m < R, the result is below T / R + p. It is carried.
template <class Mod, class Product>
class SparsePrimeReduction {
  using M = typename Product::Multiplier;
  using V = typename M::V;
  using Slot = typename V::Slot;
  static constexpr int count = Mod::count;
  static constexpr int zeros = Mod::zero_limbs;
  using Wide = typename Product::Wide;
  static_assert(zeros > 0);

 public:
  static constexpr int terms = Mod::nonzero_limbs;

  ISOSIMD_NOINLINE static void reduce(Limbs<V, count>& reduced, Wide& columns) {
    subtract_and_reduce(reduced, columns);
  }

  ISOSIMD_NOINLINE static void reduce_difference(Limbs<V, count>& reduced, Wide& x, const Wide& y,
                                                 const Wide& z) {
    subtract_and_reduce(reduced, x, y.slot, z.slot);
  }

 private:
  /// Reduces `columns` minus all of `less`. The limbs of m overwrite the low columns.
  template <class... Subtrahend>
  ISOSIMD_INLINE static void subtract_and_reduce(Limbs<V, count>& reduced, Wide& columns,
                                                 const Subtrahend*... less) {
    NearSlots<Slot, 2 * count - 1> wide(columns.slot);
    NearSlots<Slot, count> result(reduced.slot);
    NearSlots<const Slot, terms + 1> limbs(factor.slot);
    V held[std::size_t{in_registers}];
    unrolled<0, in_registers>([&]<int J>() ISOSIMD_INLINE { held[J] = pinned(V(limbs[J])); });

    V carry = V::splat(0);
    unrolled<0, 2 * count - 1>([&]<int C>() ISOSIMD_INLINE {
      forget_loads();
      Columns<M, 2> sums;
      sums.at[0].low = (V(wide[C]) - ... - less[C]);
      unrolled<std::max(0, C - zeros - terms + 1), std::min(count, C - zeros + 1)>(
          [&]<int I>() ISOSIMD_INLINE {
            constexpr int j = C - zeros - I;
            if constexpr (j < in_registers) {
              sums.add(0, held[j], wide[I]);
            } else {
              sums.add(0, limbs[j], wide[I]);
            }
          });
      // The carry is added last, so that a column's products need not wait for the column before.
      const V column = sums.at[0].low + carry;
      carry = M::carry_of(column);
      if constexpr (M::spill > 0) carry = carry + sums.at[1].total();
      (C < count ? wide[C] : result[C % count]) = column & limbs[terms];
    });
    if constexpr (M::spill > 0) {
      carry = ((carry + columns[2 * count - 1]) - ... - less[2 * count - 1]);
    }
    result[count - 1] = carry;
  }

  /// How many limbs of p + 1 stay in registers. A column, a product and the carry take the other
  /// three.
  static constexpr int in_registers = std::clamp(vector_registers / V::parts - 3, 1, terms);

  /// The nonzero limbs of p + 1, followed by the mask B - 1.
  static constexpr auto factor = [] {
    Limbs<V, terms + 1> limbs{};
    for (int j = 0; j < terms; ++j)
      limbs[j] = Slot::splat(Mod::limb(Mod::template addend<true>, zeros + j));
    limbs[terms] = Slot::splat(Mod::limb_mask);
    return limbs;
  }();
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
