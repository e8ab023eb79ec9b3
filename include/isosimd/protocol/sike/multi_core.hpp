/// \file
/// The variant of SIKE that spreads one instance over several cores.
#pragma once

#include <isosimd/core/threads.hpp>
#include <isosimd/curve/scheduled_chain.hpp>
#include <isosimd/protocol/sike/parameters.hpp>
#include <isosimd/protocol/sike/variants.hpp>
#include <isosimd/schedule/format.hpp>
#include <isosimd/schedule/search.hpp>

#include <cstddef>

namespace isosimd::inline ISOSIMD_TARGET {

/// One instance across the lanes of K cores. Each call starts its threads and joins them. With
/// fewer cores it is slower and gives the same bytes. The first call for each chain prepares a
/// constant schedule, in milliseconds for K = 2, 3 and 4, and with a short search for any other K.
template <std::size_t K>
struct MultiCore {};

}  // namespace isosimd::inline ISOSIMD_TARGET
