/// \file
/// Between masks and plain truth values. Verification has no secret, so it may branch on any mask.
#pragma once

#include <isosimd/simd/mask.hpp>

#include <bitset>
#include <cstddef>

namespace isosimd::inline ISOSIMD_TARGET::detail::sqisign {

template <std::size_t Lanes>
std::bitset<Lanes> lanes_of(const Mask<Lanes>& public_mask) {
  return declassify(public_mask);
}

/// The mask of the lanes that pass test(lane).
template <std::size_t Lanes, class Test>
Mask<Lanes> mask_where(Test test) {
  return Mask<Lanes>::from_words([&](std::size_t lane) { return mask_from_bit(test(lane)); });
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail::sqisign
