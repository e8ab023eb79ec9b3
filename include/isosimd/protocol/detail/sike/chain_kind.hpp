/// \file
/// The public facts that decide the schedule of one of SIKE's chains.
#pragma once

#include <isosimd/core/detail/config.hpp>
#include <isosimd/schedule/search.hpp>

#include <array>
#include <cstddef>
#include <string_view>
#include <vector>

namespace isosimd::inline ISOSIMD_TARGET::detail::sike {

struct MeasuredStep {
  StepCosts costs;
  /// Replaces `costs.ladder` if the basis is fixed, and so has a precomputed table.
  Cost fixed_ladder = 0;

  [[nodiscard]] constexpr StepCosts with_basis(bool fixed) const {
    StepCosts result = costs;
    if (fixed) result.ladder = fixed_ladder;
    return result;
  }
};

/// The measured costs of a step of degree 3 and one of degree 4, in that order, for scalar and for
/// vector fields.
struct HostCosts {
  std::array<MeasuredStep, 2> scalar;
  std::array<MeasuredStep, 2> vector;
  Cost handover = 0;
};

struct ChainKind {
  /// The degree of each step: 3 or 4.
  unsigned degree = 0;
  std::size_t steps = 0;
  std::size_t cores = 0;
  /// Whether the chain leaves the starting curve. It then has a fixed basis, and the other basis's
  /// three points as passengers.
  bool fixed = false;
  /// Whether the field runs products side by side.
  bool vector = false;

  [[nodiscard]] Workload workload(const HostCosts& costs) const {
    const MeasuredStep& step = (vector ? costs.vector : costs.scalar).at(degree - 3);
    return {.chain = std::vector(steps, step.with_basis(fixed)),
            .cores = cores,
            .shape = {.passengers = fixed ? 3U : 0U, .two_ladders = fixed},
            .handover = costs.handover};
  }
  friend constexpr bool operator==(const ChainKind&, const ChainKind&) = default;
};

/// List scheduling is deterministic, so the strategy and the costs suffice to rebuild a schedule.
struct ShippedStrategy {
  ChainKind kind;
  /// The splits in pre-order, as in the stored form of a schedule.
  std::string_view splits;
};

/// The search that found each shipped strategy.
inline constexpr SearchOptions shipped_search{.seed = 1, .samples = 100, .refinements = 3000};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail::sike
