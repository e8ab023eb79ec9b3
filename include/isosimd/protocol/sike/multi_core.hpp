/// \file
/// The variant of SIKE that spreads one instance over several cores.
#pragma once

#include <isosimd/core/detail/config.hpp>

#include <cstddef>

namespace isosimd::inline ISOSIMD_TARGET {

/// Spreads one operation over the lanes of K cores. Each call starts its threads and joins them. On
/// fewer cores it is slower, but gives the same bytes. The first call for each isogeny chain
/// prepares its schedule: from a stored strategy for K = 2, 3 and 4, which takes milliseconds, and
/// by a short search for any other K.
template <std::size_t K>
struct MultiCore {};

}  // namespace isosimd::inline ISOSIMD_TARGET
