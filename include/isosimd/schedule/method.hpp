/// \file
/// The methods that assign tasks to cores. Algorithm numbers are those of Phalakarn,
/// Suppakitpaisarn, Rodríguez-Henríquez and Hasan.
#pragma once

#include <isosimd/core/detail/config.hpp>

#include <cstdint>

namespace isosimd::inline ISOSIMD_TARGET {

/// How tasks are assigned to cores.
enum class Method : std::uint8_t {
  /// Per-curve parallel: one core multiplies, then all cores push.
  pcp,
  /// Precedence-constrained scheduling in lockstep: in each turn, each core runs one task. This is
  /// Algorithm 1, or Algorithm 2 with two ladders.
  pcs,
  /// The same with full vectors of points: Algorithm 3.
  vector_pcs,
  /// Graham's list scheduling, without lockstep, for tasks of unequal length.
  list,
};

/// How the methods in lockstep rank the tasks. List scheduling always ranks them by the critical
/// path.
enum class Labelling : std::uint8_t { hu, coffman_graham };

}  // namespace isosimd::inline ISOSIMD_TARGET
