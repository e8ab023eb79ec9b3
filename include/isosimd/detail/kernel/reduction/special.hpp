/// \file
/// Montgomery's reduction for p = 2^e * f - 1, for one element per lane on any multiplier.
#pragma once

#include <isosimd/detail/kernel/contract/modulus.hpp>
#include <isosimd/detail/kernel/multiplier/columns.hpp>

#include <algorithm>
#include <cstddef>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Costello, Longa and Naehrig (2016), Algorithm 1. It is shaped, and goes column by column, so it
/// needs few registers. The result is below p + wide / R.
template <class Mod, class Product>
class Special {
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
    reduce_less(reduced, columns);
  }

  ISOSIMD_NOINLINE static void reduce_difference(Limbs<V, count>& reduced, Wide& x, const Wide& y,
                                                 const Wide& z) {
    reduce_less(reduced, x, y.slot, z.slot);
  }

 private:
  template <class... Subtrahend>
  ISOSIMD_INLINE static void reduce_less(Limbs<V, count>& reduced, Wide& columns,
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
      // The carry joins last, so that the columns' sums overlap.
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

  /// A column, a product and the carry need the other registers.
  static constexpr int in_registers = std::clamp(vector_registers / V::parts - 3, 1, terms);

  /// Those limbs, and then the mask of a limb.
  static constexpr auto factor = [] {
    Limbs<V, terms + 1> limbs{};
    for (int j = 0; j < terms; ++j)
      limbs[j] = Slot::splat(Mod::limb(Mod::template addend<true>, zeros + j));
    limbs[terms] = Slot::splat(Mod::limb_mask);
    return limbs;
  }();
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
