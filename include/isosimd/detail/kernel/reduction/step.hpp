/// \file
/// One step of Montgomery's reduction, on any multiplier of unsigned limbs.
#pragma once

#include <isosimd/detail/kernel/contract/modulus.hpp>
#include <isosimd/detail/kernel/multiplier/columns.hpp>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The limb m for which adding m * p clears the low bits of `column`.
template <UnsignedMultiplier M, bool Shaped, class V>
ISOSIMD_INLINE inline V clearing_limb(V column, [[maybe_unused]] V minus_inverse,
                                      [[maybe_unused]] V mask) {
  if constexpr (!Shaped) column = M::low_product(column, minus_inverse);
  if constexpr (!M::splits_at_radix) column = column & mask;
  return column;
}

/// The constants of a step, and the step itself, for one element per lane.
template <class Mod, UnsignedMultiplier M, bool Shaped, class Constant = Uniform<typename M::V>>
struct MontgomeryStep {
  using V = typename M::V;
  using Rows = UniformRows<Mod, Constant>;

  typename Rows::Row addend = Rows::row_of(Mod::template addend<Shaped>);
  Constant minus_inverse = uniform<Constant>(Mod::minus_inverse);
  Constant mask = uniform<Constant>(Mod::limb_mask);

  /// Column i is complete. Returns its clearing limb m, and passes what m * p leaves of the column
  /// to the next. The caller adds m times the addend's other limbs.
  template <int Size>
  ISOSIMD_INLINE V clear(Columns<M, Size>& sums, int i, V limb_mask) const {
    typename M::Column& next = sums.at[i + 1];
    V& column = sums.at[i].settled();
    const V m = clearing_limb<M, Shaped>(column, as_vector<V>(minus_inverse), limb_mask);
    if constexpr (!Shaped && M::splits_at_radix) {
      column = column + limb_mask;  // The lower half only rounds up to a multiple of the radix.
      M::add_upper_half(next, m, as_vector<V>(addend.limbs[0]));
    } else if constexpr (!Shaped) {
      sums.add(i, m, addend.limbs[0]);
    }
    next.low = next.low + M::carry_of(column);
    return m;
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
