/// \file
/// Optimal strategies for chains whose steps have different degrees, taken in a given order.
#pragma once

#include <isosimd/core/detail/config.hpp>
#include <isosimd/strategy/costs.hpp>
#include <isosimd/strategy/detail/range_table.hpp>
#include <isosimd/strategy/strategy.hpp>

#include <cstddef>
#include <span>
#include <vector>

namespace isosimd::inline ISOSIMD_TARGET {

/// The strategy that minimises the sum of `node_cost(early, late)` over its nodes, where a node
/// multiplies by the steps in `late` and pushes through those in `early`. About steps^3 / 6 calls.
template <class NodeCost>
constexpr Strategy cheapest_strategy(detail::Count steps, NodeCost node_cost) {
  std::vector<detail::RangeTable::Entry> entries(detail::RangeTable::size_for(steps));
  detail::RangeTable table(entries.data(), steps);
  table.solve(steps, steps, table, node_cost);
  return {steps, [&](StepRange range, std::size_t) { return table.at(range).split; }};
}

/// What one point costs at one step of a chain of mixed degrees.
struct DegreeCosts {
  Cost multiplication = 0;  ///< Multiplying it by the step's degree.
  Cost evaluation = 0;      ///< Pushing it through the step's isogeny.
};

/// The optimal strategy on one core that pushes one point at a time (Hutchinson, LeGrow, Koziel and
/// Azarderakhsh; Chi-Domínguez and Rodríguez-Henríquez).
constexpr Strategy mixed_strategy(std::span<const DegreeCosts> chain) {
  const detail::RangeSums multiplications(chain, &DegreeCosts::multiplication);
  const detail::RangeSums evaluations(chain, &DegreeCosts::evaluation);
  return cheapest_strategy(chain.size(), [&](StepRange early, StepRange late) {
    return evaluations(early) + multiplications(late);
  });
}

/// The strategy of least `strategy_cost` for mixed degrees, with vector widths and several cores:
/// PCP and modified PCP with a cost for each step. About steps^4 / 8 operations.
constexpr Strategy optimal_strategy(std::span<const StepCosts> chain, ChainOptions options = {}) {
  const std::size_t steps = chain.size();
  const detail::RangeSums multiplications(chain, &StepCosts::multiplication);
  std::vector<WidthMix> mixes;
  mixes.reserve(steps);
  for (const StepCosts& step : chain) mixes.emplace_back(step, steps + options.passengers);

  // There is one table for each number of waiting points. Each waiting point keeps at least one
  // step for itself, which shortens the longest range by one.
  const std::size_t size = detail::RangeTable::size_for(steps);
  std::vector<detail::RangeTable::Entry> entries((steps + 1) * size);
  const auto table = [&](std::size_t waiting) {
    return detail::RangeTable(&entries[waiting * size], steps);
  };
  for (std::size_t waiting = steps; waiting-- > 0;) {
    const std::size_t pushed = waiting + 1 + options.passengers;
    table(waiting).solve(steps, steps - waiting, table(waiting + 1),
                         [&](StepRange, StepRange late) {
                           return chain[late.first].setup + multiplications(late) +
                                  mixes[late.first - 1].cost(pushed, options.cores);
                         });
  }
  return {steps,
          [&](StepRange range, std::size_t waiting) { return table(waiting).at(range).split; }};
}

}  // namespace isosimd::inline ISOSIMD_TARGET
