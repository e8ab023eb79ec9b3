/// \file
/// The fused multiply-add as a multiplier: exact sums of limb products in pairs of doubles.
#pragma once

#include <isosimd/detail/kernel/limbs/float_arithmetic.hpp>
#include <isosimd/detail/kernel/multiplier/columns.hpp>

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

  /// The sum must stay below 2^51 * B, and have fewer than 2^53 / B terms.
  struct Column {
    V high;  ///< the bias, plus the sum rounded to a multiple of B
    V low;   ///< what the rounding left out

    // Member by member: GCC copies a whole struct through the stack.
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

    /// Takes in `carry`, replaces it with the carry out plus the bias, and returns a limb of at
    /// most B / 2.
    ISOSIMD_INLINE V extract_limb(V& carry) const {
      const V total = Base::with_carry(low, carry);
      carry = Base::add(high, total);
      return Base::add(total, Base::sub(high, carry));
    }
  };

  /// Columns in registers at once, beside a multiplier and three temporaries. Six are enough
  /// independent work to hide the latency.
  static constexpr int max_block_size = vector_registers / V::parts > 16 ? 12 : 6;

  /// Adds multiplier(i) * operands(i)[k] to column k, for each row i in [First, Last).
  template <int First, int Last, bool Unroll, int Size, class Multiplier, class Operands>
  ISOSIMD_INLINE static void add_rows(Columns<FmaMultiplier, Size>& block, Multiplier multiplier,
                                      Operands operands) {
    for_each_index<First, Last, Unroll>([&](int i) ISOSIMD_INLINE {
      const V x = multiplier(i);  // Named, or Clang loads it again after every barrier.
      block.add_row(x, operands(i));
      if constexpr (!Unroll) forget_loads();
    });
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
