/// \file
/// The constants of the two-multiplication reduction, for limbs of any width.
#pragma once

#include <isosimd/detail/integer/residue.hpp>

#include <algorithm>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Ren, Suda and Suppakitpaisarn's ProposedSpecificRedc, for p + 1 = 2^l * F and B = 2^Width.
///
/// Each of two steps clears up to `half` limbs of T by adding Q * p. As (p + 1)^2 is zero modulo
/// B^half, Q = T * (p + 2) = T + T * F * 2^l, whose second term reaches only the top limb. Adding
/// Q * F * 2^l instead leaves Q in the limbs that are dropped, and the same above them.
template <class P, int Width, int Count>
struct KaratsubaShape {
  static constexpr int half = (Count + 1) / 2;
  /// 2^l is B^offset * 2^shift. Any further twos of p + 1 stay in F.
  static constexpr int exponent = std::min(low_ones<P>, half* Width);
  static constexpr int offset = exponent / Width;
  static constexpr int shift = exponent % Width;

  static constexpr auto factor = shifted_right(prime_successor<P>, exponent);

  /// The bits by which F is longer than `half` limbs.
  static constexpr int excess = std::max(0, bit_length_vartime(factor) - half * Width);
  static constexpr bool balanced = half >= 2 && offset >= half - 1;
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
