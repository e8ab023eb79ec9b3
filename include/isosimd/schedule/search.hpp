/// \file
/// A seeded random search for the strategy whose schedule is shortest.
#pragma once

#include <isosimd/core/detail/config.hpp>
#include <isosimd/schedule/detail/strategy_sampler.hpp>
#include <isosimd/schedule/plan.hpp>
#include <isosimd/strategy/mixed.hpp>
#include <isosimd/strategy/optimal.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>

namespace isosimd::inline ISOSIMD_TARGET {

/// How long a `search` runs, and how it assigns tasks.
struct SearchOptions {
  /// How tasks are assigned to cores.
  Method method = Method::list;
  /// The same seed gives the same schedule on every machine.
  std::uint64_t seed = 0;
  /// How many strategies to draw from those that are optimal in the PCP model; 0 counts as 1.
  std::size_t samples = 200;
  /// How many small changes to try on the best strategy so far. Each is kept unless it costs more.
  std::size_t refinements = 20'000;
};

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

/// The same without progress reports.
inline Plan search(const Workload& workload, const SearchOptions& options = {}) {
  return search(workload, options, [](std::size_t, Cost) {});
}

}  // namespace isosimd::inline ISOSIMD_TARGET
