/// \file
/// Montgomery reduction for p = 2^e * f - 1, on a 32 x 32-bit multiplier.
#pragma once

#include <algorithm>
#include <cstddef>
#include <isosimd/field/kernel/integer_product.hpp>
#include <isosimd/field/kernel/unsigned_limbs.hpp>
#include <isosimd/field/prime_shape.hpp>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Costello, Longa and Naehrig (2016), Algorithm 1, by columns. The multiplier q of p that clears a
/// column is its own low limb, and q * p = q * (p + 1) - q needs only the non-zero limbs of p + 1.
///
/// The result is below p + wide / R, and carried.
template <class P, std::size_t Elements, int Width, int Count>
class IntegerSpecialReduction {
  using Base = UnsignedLimbs<P, Elements, Width, Count>;
  using V = typename Base::V;
  using Wide = Limbs<V, 2 * Count - 1>;
  static constexpr int zeros = low_ones<P> / Width;
  static_assert(zeros > 0);

 public:
  /// Products that the reduction adds to one column, at most.
  static constexpr int terms = P::bits / Width + 1 - zeros;

  ISOSIMD_NOINLINE static void reduce(typename Base::Element& reduced, Wide& columns) {
    NearSlots<typename V::Slot, Wide::size> wide(columns.slots);
    NearSlots<typename V::Slot, Count> result(reduced.slots);
    NearSlots<const typename V::Slot, terms + 1> limbs(factor.slots);
    V held[std::size_t{in_registers}];
    unrolled<0, in_registers>([&]<int J>() ISOSIMD_INLINE { held[J] = pinned(V(limbs[J])); });

    V carry = V::splat(0);
    unrolled<0, Wide::size>([&]<int C>() ISOSIMD_INLINE {
      forget_loads();
      V column = wide[C];
      unrolled<std::max(0, C - zeros - terms + 1), std::min(Count, C - zeros + 1)>(
          [&]<int I>() ISOSIMD_INLINE {
            constexpr int j = C - zeros - I;
            if constexpr (j < in_registers) {
              add_product_32(column, held[j], wide[I]);
            } else {
              column = pinned(column + multiply_32(V(limbs[j]), V(wide[I])));
            }
          });
      // The carry joins last, so that the columns' sums overlap.
      column = column + carry;
      carry = column >> Width;
      (C < Count ? wide[C] : result[C % Count]) = column & limbs[terms];
    });
    result[Count - 1] = carry;
  }

 private:
  /// A column, a product and the carry need the other registers.
  static constexpr int in_registers = std::clamp(vector_registers / V::parts - 3, 1, terms);

  /// The non-zero limbs of p + 1, and then the mask of a limb.
  static constexpr auto factor = [] {
    auto successor = prime_times<P>(1);
    add_words(successor, decltype(successor){1});
    Limbs<V, terms + 1> limbs{};
    for (int j = 0; j < terms; ++j) {
      limbs[j] = V::Slot::splat(bit_field(successor, (zeros + j) * Width, Width));
    }
    limbs[terms] = V::Slot::splat(low_bits_mask(Width));
    return limbs;
  }();
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
