/// \file
/// The ways to run SIKE on one core.
#pragma once

#include <isosimd/curve/basis.hpp>
#include <isosimd/curve/invariants.hpp>
#include <isosimd/curve/small_chain.hpp>
#include <isosimd/field/fp2_functions.hpp>

namespace isosimd::inline ISOSIMD_TARGET {

/// One instance in each lane.
struct HighThroughput {};

/// One instance across the lanes.
struct LowLatency {};

}  // namespace isosimd::inline ISOSIMD_TARGET
