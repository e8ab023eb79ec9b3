/// \file
/// One step of Montgomery's reduction, on any multiplier of unsigned limbs.
#pragma once

#include <isosimd/field/detail/backend/common/columns.hpp>
#include <isosimd/field/detail/backend/common/modulus.hpp>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The Montgomery multiplier of a column: the limb m for which column + m * p = 0 modulo the radix.
/// Where the multiplier ignores higher bits, they are not cleared.
template <UnsignedMultiplier M, bool Sparse, class V>
ISOSIMD_INLINE inline V clearing_limb(V column, [[maybe_unused]] V minus_inverse,
                                      [[maybe_unused]] V mask) {
  if constexpr (!Sparse) column = M::low_product(column, minus_inverse);
  if constexpr (!M::splits_at_radix) column = column & mask;
  return column;
}

/// One Montgomery step and its constants, for one element per lane.
template <class Mod, UnsignedMultiplier M, bool Sparse, class Constant = Uniform<typename M::V>>
struct MontgomeryStep {
  using V = typename M::V;
  using Rows = UniformRows<Mod, Constant>;

  typename Rows::Row addend = Rows::row_of(Mod::template addend<Sparse>);
  Constant minus_inverse = uniform<Constant>(Mod::minus_inverse);
  Constant mask = uniform<Constant>(Mod::limb_mask);

  /// Clears column i, which must be complete, and returns its multiplier m. It adds m times the
  /// addend's lowest limb, and carries into column i + 1. The caller adds m times the other limbs.
  template <int Size>
  ISOSIMD_INLINE V clear(Columns<M, Size>& sums, int i, V limb_mask) const {
    typename M::Column& next = sums.at[i + 1];
    V& column = sums.at[i].settled();
    const V m = clearing_limb<M, Sparse>(column, as_vector<V>(minus_inverse), limb_mask);
    if constexpr (!Sparse && M::splits_at_radix) {
      // The low part of m * p would only round the column up to a multiple of the radix.
      column = column + limb_mask;
      M::add_high_part(next, m, as_vector<V>(addend.limbs[0]));
    } else if constexpr (!Sparse) {
      sums.add(i, m, addend.limbs[0]);
    }
    next.low = next.low + M::carry_of(column);
    return m;
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
