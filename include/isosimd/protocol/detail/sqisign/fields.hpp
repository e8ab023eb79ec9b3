/// \file
/// The fields that verification uses besides the default one for batches.
#pragma once

#include <isosimd/field/fp.hpp>

#include <type_traits>

namespace isosimd::inline ISOSIMD_TARGET::detail::sqisign {

/// The field for single calls. On IFMA, level 5's prime leaves too few spare bits for the packed
/// backends. A fourteenth limb admits them, and that nearly halves the instructions of a chain.
template <class P>
using DefaultSingleField = LowLatencyFp<
    std::conditional_t<favours_multiplier_52<8> && !has_packed_backend<P>(2), WithSpareLimb<P>, P>>;

/// The field for long chains of dependent products, which lanes cannot speed up.
template <class P>
using ScalarField = Fp<P, Lanes<1>>;

}  // namespace isosimd::inline ISOSIMD_TARGET::detail::sqisign
