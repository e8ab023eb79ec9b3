/// \file
/// What a multiplier is, and the sums of its products in registers.
#pragma once

#include <isosimd/detail/kernel/limbs/storage.hpp>

#include <concepts>
#include <cstddef>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// A multiplier says how two limbs become part of a `Column`, an exact sum in registers:
///
/// - column.clear(), and column.add_product(x, y, next) for a vector x and an operand y of
///   `as_vector`. If `spill` is 1, the product's upper half goes to the column `next`.
template <class M>
concept LimbMultiplier = requires(typename M::Column& column, typename M::V x) {
  { M::spill } -> std::convertible_to<int>;
  column.clear();
  column.add_product(x, x, column);
};

/// One for unsigned limbs of `width` bits, with which every reduction in reduction/ works:
///
/// - column.low, to which anything may be added; column.spilled(), where upper halves go; and
///   column.total() and column.settled(), which merge the two for the moment or for good.
/// - low_product(x, y): x * y modulo the radix, with any bits above it. Both may have such bits.
/// - carry_of(column): the column over the radix, rounded down.
/// - splits_at_radix: it ignores a factor's bits above the radix, and splits a product there.
///   add_upper_half(next, x, y) is then needed too.
template <class M>
concept UnsignedMultiplier =
    LimbMultiplier<M> && requires(typename M::Column& column, typename M::V x) {
      { M::width } -> std::convertible_to<int>;
      { M::splits_at_radix } -> std::convertible_to<bool>;
      column.low = column.total() + column.settled() + column.spilled();
      x = M::low_product(x, x) + M::carry_of(x);
    };

/// Neighbouring columns. The last `M::spill` of them only take upper halves.
template <LimbMultiplier M, int Size>
struct Columns {
  using V = typename M::V;
  typename M::Column at[std::size_t{Size}];

  ISOSIMD_INLINE Columns() {
    unrolled<0, Size>([&]<int C>() ISOSIMD_INLINE { at[C].clear(); });
  }

  template <class Operand>
  ISOSIMD_INLINE void add(int c, const V& x, const Operand& y) {
    at[c].add_product(x, y, at[c + M::spill]);
  }

  /// Adds x * y[k] to column k, for each column that takes a whole product.
  template <class Operand>
  ISOSIMD_INLINE void add_row(const V& x, const Operand* y) {
    unrolled<0, Size - M::spill>(
        [&]<int K>() ISOSIMD_INLINE { at[K].add_product(x, y[K], at[K + M::spill]); });
  }
};

/// Takes in `carry`, replaces it with the carry out, and returns the limb.
template <UnsignedMultiplier M>
ISOSIMD_INLINE inline typename M::V extract_limb(typename M::V column, typename M::V& carry) {
  const typename M::V total = column + carry;
  carry = M::carry_of(total);
  return total & M::V::splat(low_bits_mask(M::width));
}

/// The `start_sum` and `add_to_sum` of a schedule that can only write its columns. `Used` of them
/// hold anything.
template <class Schedule, class Wide, class Element, int Used = Wide::size>
struct SumsByAddition {
  static void start_sum(Wide& wide, const Element& x, const Element& y) {
    Schedule::template multiply<false>(wide, x, y);
  }

  ISOSIMD_NOINLINE static void add_to_sum(Wide& wide, const Element& x, const Element& y) {
    Wide term;
    start_sum(term, x, y);
    for_each_limb<Used>([&](int c) ISOSIMD_INLINE { wide[c] = wide[c] + term[c]; });
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
