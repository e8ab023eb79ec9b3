/// \file
/// The schedule that a new multiplier starts with: every row of a product, in registers.
#pragma once

#include <isosimd/field/detail/backend/common/columns.hpp>
#include <isosimd/field/detail/backend/costs.hpp>
#include <isosimd/field/detail/backend/integer/limbs.hpp>

#include <cstddef>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// M adds `factor_bits`, the bits that it takes of a limb, and `column_products`, how many products
/// of carried limbs a column holds.
template <UnsignedMultiplier M, int Count,
          class Columns2n = Limbs<typename M::V, 2 * Count - 1 + M::spill>>
struct SchoolbookProduct
    : SumsByAddition<SchoolbookProduct<M, Count>, Columns2n, Limbs<typename M::V, Count>> {
  using Multiplier = M;
  using Element = Limbs<typename M::V, Count>;
  using Wide = Columns2n;
  static constexpr bool has_square = false;
  static constexpr Costs costs{};

  /// A column takes `Count` products for each unit of weight, the reduction's, and a carry.
  template <class Mod>
  static constexpr Limits limits(int terms) {
    return unsigned_limits<typename Mod::Prime>(M::width, Count, 1 << (M::factor_bits - M::width),
                                                (M::column_products - 1 - terms) / Count);
  }

  template <bool Square>
  ISOSIMD_NOINLINE static void multiply(Wide& wide, const Element& x, const Element& y) {
    Columns<M, Wide::size> sums;
    unrolled<0, Count>([&]<int I>() ISOSIMD_INLINE {
      unrolled<0, Count>([&]<int J>() ISOSIMD_INLINE { sums.add(I + J, x[I], y[J]); });
    });
    unrolled<0, Wide::size>([&]<int C>() ISOSIMD_INLINE { wide[C] = sums.at[C].total(); });
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
