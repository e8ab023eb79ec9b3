/// \file
/// Exact sums of limb products in pairs of doubles.
#pragma once

#include <isosimd/field/constants.hpp>
#include <isosimd/simd/barrier.hpp>
#include <isosimd/simd/multiply.hpp>
#include <utility>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Arithmetic whose roundings are deliberate, so each operation ends in a barrier.
/// Needs round-to-nearest. B stands for 2^Width.
template <int Lanes, int Width>
struct FloatArithmetic {
  using V = FloatVector<Lanes>;

  /// Doubles near this one are B apart, so adding to it rounds to a multiple of B.
  ISOSIMD_INLINE static V bias() { return V::splat(1.5 * power_of_two(52 + Width)); }
  ISOSIMD_INLINE static V inverse_radix() { return V::splat(power_of_two(-Width)); }

  ISOSIMD_INLINE static V add(V x, V y) { return pinned(x + y); }
  ISOSIMD_INLINE static V sub(V x, V y) { return pinned(x - y); }
  ISOSIMD_INLINE static V mul_add(V x, V y, V z) { return pinned(fused_multiply_add(x, y, z)); }

  /// x + carry / B, for a carry that is a multiple of B.
  ISOSIMD_INLINE static V with_carry(V x, V carry) { return mul_add(carry, inverse_radix(), x); }

  /// What x holds below B, plus the `excess` of the limb below, which becomes that of x. As the
  /// excess joins after the rounding, no dependency runs along the limbs.
  ISOSIMD_INLINE static V rounded_limb(V x, V& excess) {
    const V above = sub(add(x, bias()), bias());  // The nearest multiple of B.
    return with_carry(sub(x, above), std::exchange(excess, above));
  }

  struct StoredColumn {
    typename V::Slot high;
    typename V::Slot low;
  };

  /// An exact sum of products. It must stay below 2^51 * B, and have fewer than 2^53 / B terms.
  struct Column {
    V high;  ///< the bias, plus the sum rounded to a multiple of B
    V low;   ///< what the rounding left out

    // Member by member: GCC copies a whole struct through the stack.
    ISOSIMD_INLINE void clear() {
      high = bias();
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

    template <class Operand>
    ISOSIMD_INLINE void add_product(V x, const Operand& y) {
      add_exact_product(high, low, x, y);
    }

    /// Takes in `carry`, replaces it with the carry out plus the bias, and returns a limb of at
    /// most B / 2.
    ISOSIMD_INLINE V extract_limb(V& carry) const {
      const V total = with_carry(low, carry);
      carry = add(high, total);
      return add(total, sub(high, carry));
    }
  };

  /// Columns in registers at once, beside a multiplier and three temporaries. Six are enough
  /// independent work to hide the latency.
  static constexpr int max_block_size = vector_registers / V::parts > 16 ? 12 : 6;

  /// Calls body(i) for each i in [First, Last).
  template <int First, int Last, bool Unroll, class Body>
  ISOSIMD_INLINE static void for_each_row(Body body) {
    if constexpr (Unroll) {
      unrolled<First, Last>([&]<int I>() ISOSIMD_INLINE { body(I); });
    } else {
#pragma GCC unroll 1
      for (int i = First; i < Last; ++i) {
        body(i);
        forget_loads();
      }
    }
  }

  /// Adds multiplier(i) * operands(i)[k] to block[k], for each row i in [First, Last).
  template <int First, int Last, bool Unroll, std::size_t Size, class Multiplier, class Operands>
  ISOSIMD_INLINE static void add_rows(Column (&block)[Size], Multiplier multiplier,
                                      Operands operands) {
    for_each_row<First, Last, Unroll>([&](int i) ISOSIMD_INLINE {
      const V x = multiplier(i);  // Named, or Clang loads it again after every barrier.
      const auto* const row = operands(i);
      unrolled<0, Size>([&]<int K>() ISOSIMD_INLINE { block[K].add_product(x, row[K]); });
    });
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
