/// \file
/// A seeded random search for the strategy whose schedule is shortest.
#pragma once

#include <isosimd/detail/core/config.hpp>
#include <isosimd/schedule/plan.hpp>
#include <isosimd/strategy/mixed.hpp>
#include <isosimd/strategy/optimal.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <random>
#include <span>
#include <utility>
#include <vector>

namespace isosimd::inline ISOSIMD_TARGET {

/// How long a `search` runs, and how it assigns tasks.
struct SearchOptions {
  /// How tasks reach cores.
  Method method = Method::list;
  /// The same seed gives the same schedule on every machine.
  std::uint64_t seed = 0;
  /// How many strategies to draw from those that are optimal curve by curve; at least one is.
  std::size_t samples = 200;
  /// How many changes to the best of them to try next; each is kept unless it costs more.
  std::size_t refinements = 20'000;
};

namespace detail {

/// Draws strategies and their neighbours.
class StrategySampler {
 public:
  StrategySampler(const Workload& workload, std::uint64_t seed)
      : steps_(workload.chain.size()), two_ladders_(workload.shape.two_ladders), random_(seed) {
    const auto& chain = workload.chain;
    const std::size_t cores = std::max<std::size_t>(workload.cores, 1);
    if (steps_ > 0 && std::ranges::adjacent_find(chain, std::not_equal_to{}) == chain.end()) {
      // Pushes that hide behind multiplications are as cheap as if there were more cores.
      for (const std::size_t assumed : {cores, cores + 1, 2 * cores, cores / 2}) {
        recurrences_.emplace_back(steps_, chain[0],
                                  ChainOptions{assumed, workload.shape.passengers});
      }
    } else {
      mixed_optimum_ = optimal_strategy(chain, {cores, workload.shape.passengers});
    }
  }

  /// A random one of the optimal strategies. The recurrence does not know that a second ladder
  /// makes the root's multiplications free, so then the root splits anywhere.
  Strategy sample() {
    if (recurrences_.empty()) return mixed_optimum_;
    return {steps_, [&](StepRange range, std::size_t waiting) {
              if (two_ladders_ && range.size() == steps_) return 1 + below(steps_ - 1);
              return optimal_split(recurrences_[0], range.size(), waiting);
            }};
  }

  /// Moves the split of one node, and below it either keeps the old cuts or draws new ones.
  Strategy neighbour(const Strategy& strategy) {
    if (steps_ < 3) return strategy;
    // The cut before step n has the pre-order rank of the node that made it.
    std::vector<std::size_t> rank(steps_);
    std::size_t node = 0;
    walk(
        strategy, [&](std::size_t, StepRange late) { rank[late.first] = node++; },
        [](std::size_t, std::size_t) {}, [](std::size_t, std::size_t) {});

    const std::size_t target = 1 + below(steps_ - 1);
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
              if (changed_until > 0 || range.first + old != target) return old;
              changed_until = range.last;
              // The old cut goes last, or it would return one level down and undo the move.
              if (below(2) == 0) rank[target] = steps_;
              const std::size_t distance = 1 + below(1 + below(1 + range.size() / 4));
              return below(2) == 0 ? old + distance : old - std::min(old, distance);
            }};
  }

 private:
  /// The standard distributions differ between libraries; the engine does not.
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

}  // namespace detail

/// Searches for a short schedule. Methods in lockstep try both labellings. After each candidate it
/// calls `progress(candidates tried, best cost)`.
template <class Progress>
Plan search(const Workload& workload, const SearchOptions& options, Progress progress) {
  const detail::Durations durations(workload);
  detail::StrategySampler sampler(workload, options.seed);
  const bool labels_matter = options.method == Method::pcs || options.method == Method::vector_pcs;
  Strategy best;
  Labelling best_labelling = Labelling::hu;
  Cost best_cost = std::numeric_limits<Cost>::max();

  const std::size_t samples = std::max<std::size_t>(options.samples, 1);
  for (std::size_t tried = 0; tried < samples + options.refinements; ++tried) {
    const Strategy candidate = tried < samples ? sampler.sample() : sampler.neighbour(best);
    if (tried == 0 || candidate != best) {
      const TaskGraph graph(candidate, workload.shape);
      for (const Labelling labelling : {Labelling::hu, Labelling::coffman_graham}) {
        const Cost cost =
            detail::assign_tasks(graph, workload, durations, options.method, labelling,
                                 [](std::size_t, std::span<const std::size_t>) {});
        if (cost <= best_cost) {
          best = candidate;
          best_labelling = labelling;
          best_cost = cost;
        }
        if (!labels_matter) break;
      }
    }
    progress(tried + 1, best_cost);
  }
  return plan(best, workload, options.method, best_labelling);
}

/// The same without reports.
inline Plan search(const Workload& workload, const SearchOptions& options = {}) {
  return search(workload, options, [](std::size_t, Cost) {});
}

}  // namespace isosimd::inline ISOSIMD_TARGET
