/// \file
/// Picks the backend of Fp2 for a base field and a number of lanes per element.
#pragma once

#include <isosimd/field/detail/field_traits.hpp>
#include <isosimd/field/detail/fp2/side_by_side.hpp>
#include <isosimd/simd/mask.hpp>

#include <cstddef>
#include <type_traits>

namespace isosimd::inline ISOSIMD_TARGET::detail {

template <class F, std::size_t Group>
struct ComplexBackendChoice {
  static_assert((Group == 2 || Group == 4) && F::lanes % Group == 0,
                "Fp2 takes ComplexLanes of 1, 2 or 4, which must divide the base field's lanes");
  using type = GroupedComplexBackend<F, Group>;
};

template <class F>
struct ComplexBackendChoice<F, 1> {
  using type = std::conditional_t<(F::ways > 1), SideBySideComplexBackend<F, HostField<F>>,
                                  SplitComplexBackend<F>>;
};

/// Converts a mask between the lane counts of Fp2 and its base field. A shorter mask is repeated.
template <std::size_t To, std::size_t From>
Mask<To> resized(const Mask<From>& mask) {
  return Mask<To>::from_words([&](std::size_t lane) { return mask.words()[lane % From]; });
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
