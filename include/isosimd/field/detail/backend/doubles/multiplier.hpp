/// \file
/// Exact sums of limb products in pairs of doubles, by fused multiply-add.
///
/// A column's `high` starts at the bias, where doubles are B apart. Then h = fma(x, y, high) adds
/// x * y rounded to a multiple of B, and fma(x, y, high - h) is exactly the rounding error, which
/// is added to `low`. A limb product thus takes four operations.
#pragma once

#include <isosimd/field/detail/backend/common/columns.hpp>
#include <isosimd/field/detail/backend/doubles/arithmetic.hpp>

namespace isosimd::inline ISOSIMD_TARGET::detail {

template <int Lanes, int Width>
struct FmaMultiplier : FloatArithmetic<Lanes, Width> {
  using Base = FloatArithmetic<Lanes, Width>;
  using typename Base::V;
  static constexpr int spill = 0;

  struct StoredColumn {
    typename V::Slot high;
    typename V::Slot low;
  };

  /// The sum must stay below 2^51 * B, so that `high` keeps its exponent. It must have fewer than
  /// 2^53 / B terms, so that `low` stays exact.
  struct Column {
    V high;  ///< the bias, plus the sum rounded to a multiple of B
    V low;   ///< the sum of the rounding errors

    // These assign each member separately, since g++ would copy a whole struct through the stack.
    ISOSIMD_INLINE void clear() {
      high = Base::bias();
      low = V::splat(0);
    }
    ISOSIMD_INLINE void load(const StoredColumn& source) {
      high = source.high;
      low = source.low;
    }
    ISOSIMD_INLINE void store(StoredColumn& destination) const {
      destination.high = high;
      destination.low = low;
    }

    template <class Operand, class... Next>
    ISOSIMD_INLINE void add_product(V x, const Operand& y, Next&... /*unused*/) {
      add_exact_product(high, low, x, y);
    }

    /// One step of carry propagation. Adds `carry` to the column, and returns a limb of at most B /
    /// 2. The new `carry` includes the bias.
    ISOSIMD_INLINE V extract_limb(V& carry) const {
      const V total = Base::with_carry(low, carry);
      carry = Base::add(high, total);
      return Base::add(total, Base::sub(high, carry));
    }
  };

  /// The most columns in registers at once. Each takes two, and a factor and three temporaries need
  /// the others. Six columns are enough to hide the latency of an FMA.
  static constexpr int max_block_size = vector_registers / V::parts > 16 ? 12 : 6;

  /// Adds multiplier(i) * operands(i)[k] to column k, for each row i in [First, Last).
  template <int First, int Last, bool Unroll, int Size, class Multiplier, class Operands>
  ISOSIMD_INLINE static void add_rows(Columns<FmaMultiplier, Size>& block, Multiplier multiplier,
                                      Operands operands) {
    for_each_index<First, Last, Unroll>([&](int i) ISOSIMD_INLINE {
      const V x = multiplier(i);  // In a variable, or Clang reloads it after every barrier.
      block.add_row(x, operands(i));
      if constexpr (!Unroll) forget_loads();
    });
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
