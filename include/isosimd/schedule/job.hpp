/// \file
/// The jobs that make up a schedule, and the ways in which a list of them can be wrong.
#pragma once

#include <isosimd/core/detail/config.hpp>
#include <isosimd/strategy/task_graph.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace isosimd::inline ISOSIMD_TARGET {

/// Why a schedule was refused.
struct ScheduleError {
  /// The kinds of fault.
  enum class Kind : std::uint8_t {
    malformed,   ///< Bad syntax, or a task that is repeated or is not part of the strategy.
    incomplete,  ///< Something is missing.
    cyclic,      ///< The cores would wait for ever.
  };
  Kind kind = Kind::malformed;  ///< What is wrong.
  std::string reason;           ///< The details, as a clause without a full stop.
};

/// A sentence that names the cause.
[[nodiscard]] inline std::string describe(const ScheduleError& error) {
  using enum ScheduleError::Kind;
  const char* kind = error.kind == incomplete ? "incomplete" : "malformed";
  return std::string("The schedule is ") + (error.kind == cyclic ? "cyclic" : kind) + ": " +
         error.reason + ".";
}

/// What a core does between two synchronisations. It is one ladder; or the multiplications of one
/// point by the degrees of consecutive steps, from the highest step down; or pushes of different
/// points.
using Job = std::vector<Task>;

/// A job's place: its core, and its position in that core's list.
struct JobId {
  std::size_t core = 0;   ///< From zero.
  std::size_t index = 0;  ///< From zero.
};

}  // namespace isosimd::inline ISOSIMD_TARGET
