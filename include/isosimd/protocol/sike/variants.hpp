/// \file
/// The ways to run SIKE on one core.
#pragma once

#include <isosimd/core/detail/config.hpp>

namespace isosimd::inline ISOSIMD_TARGET {

/// Runs one operation of a batch in each lane.
struct HighThroughput {};

/// Spreads one operation over the lanes.
struct LowLatency {};

}  // namespace isosimd::inline ISOSIMD_TARGET
