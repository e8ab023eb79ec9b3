/// \file
/// Optimal strategies for chains whose steps have different degrees, taken in a given order.
#pragma once

#include <isosimd/detail/core/config.hpp>
#include <isosimd/strategy/costs.hpp>
#include <isosimd/strategy/strategy.hpp>

#include <cstddef>
#include <span>
#include <vector>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The least cost and best split of every range of steps, in memory that the caller owns.
class RangeTable {
 public:
  struct Entry {
    Cost cost = 0;
    std::size_t split = 0;
  };

  static constexpr std::size_t size_for(std::size_t steps) { return (steps + 1) * (steps + 1); }

  /// `entries` has at least `size_for(steps)` of them. Those of single steps must be zero, and stay
  /// so.
  constexpr RangeTable(Entry* entries, std::size_t steps) : side_(steps + 1), entries_(entries) {}

  /// Fills in the ranges of up to `longest` of the first `steps` steps, short ones first. A range's
  /// earlier part is looked up in `earlier`, which may be this table.
  template <class NodeCost>
  constexpr void solve(std::size_t steps, std::size_t longest, const RangeTable& earlier,
                       NodeCost node_cost) {
    for (std::size_t size = 2; size <= longest; ++size) {
      for (std::size_t first = 0, last = size; last <= steps; ++first, ++last) {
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

  [[nodiscard]] constexpr const Entry& at(StepRange range) const {
    return entries_[range.first * side_ + range.last];
  }

 private:
  std::size_t side_;
  Entry* entries_;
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

  // One table for each number of waiting points; each of them leaves one step fewer to take.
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
