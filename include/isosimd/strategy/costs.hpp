/// \file
/// What the operations of an isogeny chain cost, and what a strategy costs when run curve by curve.
#pragma once

#include <isosimd/core/detail/config.hpp>
#include <isosimd/core/result.hpp>
#include <isosimd/strategy/detail/cost_check.hpp>
#include <isosimd/strategy/strategy.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace isosimd::inline ISOSIMD_TARGET {

/// A duration in any one unit: cycles, nanoseconds or field multiplications.
using Cost = std::uint64_t;

/// The costs of one step of degree l.
struct StepCosts {
  /// The most points that one vector operation pushes through an isogeny.
  static constexpr std::size_t max_width = 8;

  /// Multiplying a point by l.
  Cost multiplication = 0;
  /// `evaluation[n - 1]` is the cost of pushing n points at once; 0 means that there is no such
  /// width.
  std::array<Cost, max_width> evaluation{};
  /// Paid once for each run of multiplications, to move the point into lanes and back.
  Cost setup = 0;
  /// Making the isogeny and the next curve from the kernel point.
  Cost isogeny = 0;
  /// This step's share of the ladder that makes the kernel's generator; 0 if that is given.
  Cost ladder = 0;

  /// Compares every member.
  friend constexpr bool operator==(const StepCosts&, const StepCosts&) = default;
};

/// The cores and the passengers of a chain.
struct ChainOptions {
  /// The cores that share the evaluations; 0 counts as 1.
  std::size_t cores = 1;
  /// Further points that are pushed through every isogeny, such as the three of a SIKE key.
  std::size_t passengers = 0;
};

/// The cheapest mix of widths for pushing up to `most` points through one isogeny on one core.
/// A vector may run partly empty, so more points never cost less.
class WidthMix {
 public:
  /// Finds the mixes for up to `most` points.
  constexpr WidthMix(const StepCosts& costs, std::size_t most) : best_(most + 1) {
    for (std::size_t points = 1; points <= most; ++points) {
      Choice& best = best_[points];
      for (std::size_t width = StepCosts::max_width; width > 0; --width) {
        const Cost once = costs.evaluation[width - 1];
        if (once == 0) continue;
        const Cost total = once + best_[points - std::min(points, width)].cost;
        if (best.cost == 0 || total < best.cost) best = {total, width};
      }
    }
  }

  /// The time for `points` points, shared evenly among `cores` cores.
  [[nodiscard]] constexpr Cost cost(std::size_t points, std::size_t cores = 1) const {
    return best_[cores > 1 ? (points + cores - 1) / cores : points].cost;
  }
  /// The width to use next when `points` points are left. It may exceed `points`.
  [[nodiscard]] constexpr std::size_t width(std::size_t points) const {
    return best_[points].width;
  }

 private:
  struct Choice {
    Cost cost = 0;
    std::size_t width = 1;
  };
  std::vector<Choice> best_;
};

/// The cost of a strategy when, on each curve, one core multiplies and then all cores push. That is
/// the per-curve parallel (PCP) model, and on one core it is the cost of `walk`. `chain` has one
/// entry for each step.
constexpr Cost strategy_cost(const Strategy& strategy, std::span<const StepCosts> chain,
                             ChainOptions options = {}) {
  detail::require_costs_for(strategy.steps(), chain.size());
  Cost total = 0;
  walk(
      strategy,
      [&](std::size_t, StepRange range) {
        total += chain[range.first].setup;
        for (const StepCosts& step : chain.subspan(range.first, range.size())) {
          total += step.multiplication;
        }
      },
      [&](std::size_t, std::size_t step) { total += chain[step].ladder + chain[step].isogeny; },
      [&](std::size_t waiting, std::size_t step) {
        const std::size_t points = waiting + options.passengers;
        total += WidthMix(chain[step], points).cost(points, options.cores);
      });
  return total;
}

/// The same for a chain whose steps all have one degree.
constexpr Cost strategy_cost(const Strategy& strategy, const StepCosts& costs,
                             ChainOptions options = {}) {
  return strategy_cost(strategy, std::vector<StepCosts>(strategy.steps(), costs), options);
}

/// A lower bound on the cost for any number of cores, with one ladder. The first kernel point needs
/// a multiplication for each later step, and each later kernel point needs a push through the step
/// before it.
constexpr Cost cost_lower_bound(std::size_t steps, const StepCosts& costs) {
  const Cost fixed = steps * (costs.ladder + costs.isogeny);
  if (steps < 2) return fixed;
  return fixed + costs.setup + (steps - 1) * (costs.multiplication + WidthMix(costs, 1).cost(1));
}

}  // namespace isosimd::inline ISOSIMD_TARGET
