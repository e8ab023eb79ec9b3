/// \file
/// Random strategies for the search, and small changes to them.
#pragma once

#include <isosimd/strategy/mixed.hpp>
#include <isosimd/strategy/optimal.hpp>
#include <isosimd/strategy/workload.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <random>
#include <span>
#include <vector>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Draws strategies and their neighbours.
class StrategySampler {
 public:
  StrategySampler(const Workload& workload, std::uint64_t seed)
      : steps_(workload.chain.size()), two_ladders_(workload.shape.two_ladders), random_(seed) {
    const auto& chain = workload.chain;
    const std::size_t cores = std::max<std::size_t>(workload.cores, 1);
    if (steps_ > 0 && std::ranges::adjacent_find(chain, std::not_equal_to{}) == chain.end()) {
      // Pushes that overlap with multiplications are as cheap as if there were more cores, so
      // subtrees are also drawn for other numbers of cores.
      for (const std::size_t assumed : {cores, cores + 1, 2 * cores, cores / 2}) {
        recurrences_.emplace_back(steps_, chain[0],
                                  ChainOptions{assumed, workload.shape.passengers});
      }
    } else {
      mixed_optimum_ = optimal_strategy(chain, {cores, workload.shape.passengers});
    }
  }

  /// A random one of the optimal strategies. With two ladders the root's multiplications are free,
  /// which the recurrence does not model, so the root's split is then drawn uniformly.
  Strategy sample() {
    if (recurrences_.empty()) return mixed_optimum_;
    return {steps_, [&](StepRange range, std::size_t waiting) {
              if (two_ladders_ && range.size() == steps_) return 1 + below(steps_ - 1);
              return optimal_split(recurrences_[0], range.size(), waiting);
            }};
  }

  /// Moves the split of one node. Below that node, it either keeps the old splits or draws new
  /// ones.
  Strategy neighbour(const Strategy& strategy) {
    if (steps_ < 3) return strategy;
    // rank[n] is the pre-order position of the node that splits between steps n - 1 and n.
    std::vector<std::size_t> rank(steps_);
    std::size_t node = 0;
    walk(
        strategy, [&](std::size_t, StepRange late) { rank[late.first] = node++; },
        [](std::size_t, std::size_t) {}, [](std::size_t, std::size_t) {});

    const std::size_t moved = 1 + below(steps_ - 1);
    const bool redraw = !recurrences_.empty() && below(3) == 0;
    const std::size_t model = redraw ? below(recurrences_.size()) : 0;
    std::size_t changed_until = 0;
    return {steps_, [&](StepRange range, std::size_t waiting) {
              if (redraw && range.last <= changed_until) {
                return optimal_split(recurrences_[model], range.size(), waiting);
              }
              const auto cuts = std::span(rank).subspan(range.first + 1, range.size() - 1);
              const auto old =
                  1 + static_cast<std::size_t>(std::ranges::min_element(cuts) - cuts.begin());
              if (changed_until > 0 || range.first + old != moved) return old;
              changed_until = range.last;
              // Rank the old split last, or it would come back one level down and undo the move.
              if (below(2) == 0) rank[moved] = steps_;
              const std::size_t distance = 1 + below(1 + below(1 + range.size() / 4));
              return below(2) == 0 ? old + distance : old - std::min(old, distance);
            }};
  }

 private:
  /// A random number below `bound`. The standard distributions differ between C++ libraries, and
  /// the engine does not.
  std::size_t below(std::size_t bound) { return static_cast<std::size_t>(random_() % bound); }

  std::size_t optimal_split(UniformRecurrence& recurrence, std::size_t steps, std::size_t waiting) {
    const auto [cost, first] = recurrence.best(steps, waiting);
    std::size_t end = first + 1;
    while (end < steps && recurrence.cost_with(end, steps, waiting) == cost) ++end;
    return first + below(end - first);
  }

  std::size_t steps_;
  bool two_ladders_;
  std::mt19937_64 random_;
  std::vector<UniformRecurrence> recurrences_;
  Strategy mixed_optimum_;
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
