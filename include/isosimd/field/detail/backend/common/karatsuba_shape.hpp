/// \file
/// The constants of the Karatsuba reduction for p = 2^l * F - 1, for limbs of any width.
#pragma once

#include <isosimd/core/detail/integer/residue.hpp>

#include <algorithm>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Ren, Suda and Suppakitpaisarn's ProposedSpecificRedc, with p + 1 = 2^l * F and B = 2^Width.
///
/// It divides T by R in two Montgomery steps of up to `half` limbs, half of the prime's length.
/// Each adds the Q * p that clears those limbs, where Q = -T / p modulo B^half.
///
/// 1. Since (p + 1)^2 = 0 modulo B^half, -1 / p = p + 2, and so Q = T + T * F * 2^l. The second
///    term affects only Q's top limb, so Q costs one limb product.
/// 2. Q * F * 2^l is added in place of Q * p. The two differ by Q, and so only in the limbs that
///    are dropped. Q * F is one product by Karatsuba's method.
template <class P, int Width, int Count>
struct KaratsubaShape {
  static constexpr int half = (Count + 1) / 2;
  /// This is l, and 2^l = B^offset * 2^shift. Any further factors 2 of p + 1 stay in F.
  static constexpr int exponent = std::min(low_ones<P>, half* Width);
  static constexpr int offset = exponent / Width;
  static constexpr int shift = exponent % Width;

  static constexpr auto factor = shifted_right(prime_successor<P>, exponent);

  /// The bits by which F is longer than `half` limbs.
  static constexpr int excess = std::max(0, bit_length_vartime(factor) - half * Width);
  /// Whether 2^l reaches the top limb of a step, as point 1 requires.
  static constexpr bool balanced = half >= 2 && offset >= half - 1;
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
