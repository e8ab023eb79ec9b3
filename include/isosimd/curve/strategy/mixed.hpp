/// \file
/// Optimal strategies for chains whose steps have different degrees, taken in a given order.
#pragma once

#include <cstddef>
#include <isosimd/core/config.hpp>
#include <isosimd/curve/strategy/costs.hpp>
#include <isosimd/curve/strategy/strategy.hpp>
#include <span>
#include <vector>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The least cost and best split of every range of steps.
class RangeTable {
 public:
  constexpr explicit RangeTable(std::size_t steps) : side_(steps + 1), entries_(side_ * side_) {}

  /// Fills in the ranges of up to `longest` steps, short ones first. A range's earlier part is
  /// looked up in `earlier`, which may be this table.
  template <class NodeCost>
  constexpr void solve(std::size_t longest, const RangeTable& earlier, NodeCost node_cost) {
    for (std::size_t size = 2; size <= longest; ++size) {
      for (std::size_t first = 0, last = size; last < side_; ++first, ++last) {
        Entry best;
        for (std::size_t middle = first + 1; middle < last; ++middle) {
          const StepRange early{first, middle};
          const StepRange late{middle, last};
          const Cost total = earlier.at(early).cost + at(late).cost + node_cost(early, late);
          if (best.split == 0 || total < best.cost) best = {total, early.size()};
        }
        entries_[first * side_ + last] = best;
      }
    }
  }

  struct Entry {
    Cost cost = 0;
    std::size_t split = 0;
  };
  [[nodiscard]] constexpr const Entry& at(StepRange range) const {
    return entries_[range.first * side_ + range.last];
  }

 private:
  std::size_t side_;
  std::vector<Entry> entries_;
};

/// Sums of one cost over ranges of steps.
class RangeSums {
 public:
  template <class Steps, class Member>
  constexpr RangeSums(const Steps& steps, Member member) : before_(steps.size() + 1) {
    for (std::size_t i = 0; i < steps.size(); ++i) before_[i + 1] = before_[i] + steps[i].*member;
  }
  constexpr Cost operator()(StepRange range) const {
    return before_[range.last] - before_[range.first];
  }

 private:
  std::vector<Cost> before_;
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail

namespace isosimd::inline ISOSIMD_TARGET {

/// The strategy that minimises the sum of `node_cost(early, late)` over its nodes, where a node
/// multiplies by the steps in `late` and pushes through those in `early`. About steps^3 / 6 calls.
template <class NodeCost>
constexpr Strategy cheapest_strategy(std::size_t steps, NodeCost node_cost) {
  detail::RangeTable table(steps);
  table.solve(steps, table, node_cost);
  return {steps, [&](StepRange range, std::size_t) { return table.at(range).split; }};
}

/// What one point costs at one step of a chain of mixed degrees.
struct DegreeCosts {
  Cost multiplication = 0;
  Cost evaluation = 0;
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

  // One table for each number of waiting points; each of them leaves one step fewer to take.
  std::vector<detail::RangeTable> tables(steps + 1, detail::RangeTable(steps));
  for (std::size_t waiting = steps; waiting-- > 0;) {
    const std::size_t pushed = waiting + 1 + options.passengers;
    tables[waiting].solve(steps - waiting, tables[waiting + 1], [&](StepRange, StepRange late) {
      return chain[late.first].setup + multiplications(late) +
             mixes[late.first - 1].cost(pushed, options.cores);
    });
  }
  return {steps,
          [&](StepRange range, std::size_t waiting) { return tables[waiting].at(range).split; }};
}

}  // namespace isosimd::inline ISOSIMD_TARGET
