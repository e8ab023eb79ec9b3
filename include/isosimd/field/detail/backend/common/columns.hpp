/// \file
/// The interface of a limb multiplier, and sums of limb products in registers.
#pragma once

#include <isosimd/field/detail/backend/common/storage.hpp>

#include <concepts>
#include <cstddef>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// A multiplier adds the product of two limbs to a `Column`, which is an exact sum in registers.
///
/// - column.clear() sets it to zero.
/// - column.add_product(x, y, next) adds x * y, for a vector x and any y that `as_vector` takes.
/// - `spill` is 1 if a product is split into a low and a high part, and the high part goes to the
///   column `next`. It is 0 if the whole product stays in its column.
template <class M>
concept LimbMultiplier = requires(typename M::Column& column, typename M::V x) {
  { M::spill } -> std::convertible_to<int>;
  column.clear();
  column.add_product(x, x, column);
};

/// A multiplier of unsigned limbs of `width` bits. The reductions of integer/ work with any of
/// them.
///
/// - column.low is an accumulator to which any value may be added.
/// - column.spilled() is the accumulator for the high parts that come from the column below.
/// - column.total() returns the column's value. column.settled() also stores it in `low`.
/// - low_product(x, y) is congruent to x * y modulo the radix. Its higher bits are arbitrary, and
///   those of x and y may be.
/// - carry_of(column) is the column divided by the radix, rounded down.
/// - `splits_at_radix` says that the multiplier ignores the bits of a factor above the radix, and
///   splits products there. It must then have add_high_part(next, x, y).
template <class M>
concept UnsignedMultiplier =
    LimbMultiplier<M> && requires(typename M::Column& column, typename M::V x) {
      { M::width } -> std::convertible_to<int>;
      { M::splits_at_radix } -> std::convertible_to<bool>;
      column.low = column.total() + column.settled() + column.spilled();
      x = M::low_product(x, x) + M::carry_of(x);
    };

/// Consecutive columns, which start at zero. If `M::spill` is 1, the last takes only high parts.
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

  /// Adds x * y[k] at column k, for each k below Size - M::spill.
  template <class Operand>
  ISOSIMD_INLINE void add_row(const V& x, const Operand* y) {
    unrolled<0, Size - M::spill>(
        [&]<int K>() ISOSIMD_INLINE { at[K].add_product(x, y[K], at[K + M::spill]); });
  }
};

/// One step of carry propagation. Returns column + carry modulo the radix, and leaves the quotient
/// in `carry`.
template <UnsignedMultiplier M>
ISOSIMD_INLINE inline typename M::V extract_limb(typename M::V column, typename M::V& carry) {
  const typename M::V total = column + carry;
  carry = M::carry_of(total);
  return total & M::V::splat(low_bits_mask(M::width));
}

/// Provides `start_sum` and `add_to_sum` for a product schedule that cannot accumulate: each
/// further product goes to a temporary, and is then added. Only the first `Used` columns are
/// written.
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
