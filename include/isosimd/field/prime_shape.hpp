/// \file
/// What the shape of a prime allows a reduction to skip.
#pragma once

#include <isosimd/field/words.hpp>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The e of p + 1 = 2^e * f with f odd: the number of ones that end p. Where e fills a limb,
/// -1 / p is 1 modulo the radix, and the low limbs of p + 1 are zero (Costello, Longa and Naehrig).
template <class P>
inline constexpr int low_ones = [] {
  int ones = 0;
  while (bit_field(P::value, ones, 1) == 1) ++ones;
  return ones;
}();

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
