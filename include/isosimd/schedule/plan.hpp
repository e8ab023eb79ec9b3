/// \file
/// From a strategy to a schedule, and from a schedule to its predicted timeline.
#pragma once

#include <isosimd/core/result.hpp>
#include <isosimd/detail/core/config.hpp>
#include <isosimd/detail/schedule/labelling.hpp>
#include <isosimd/detail/schedule/list_scheduling.hpp>
#include <isosimd/schedule/lockstep.hpp>
#include <isosimd/schedule/schedule.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace isosimd::inline ISOSIMD_TARGET {

/// The priorities of a method in lockstep. List scheduling always goes by the critical path.
enum class Labelling : std::uint8_t { hu, coffman_graham };

/// A schedule, and its cost in the model of the method that made it.
struct Plan {
  Schedule schedule;  ///< The jobs of each core.
  Cost cost = 0;      ///< Its latency.
};

namespace detail {

template <class Output>
Cost assign_tasks(const TaskGraph& graph, const Workload& workload, const Durations& durations,
                  Method method, Labelling labelling, Output output) {
  const std::size_t cores = std::max<std::size_t>(workload.cores, 1);
  if (method == Method::list) {
    return ListScheduler(graph, durations, workload.handover, output).run(cores);
  }
  const auto labels = labelling == Labelling::hu ? hu_labels(graph) : coffman_graham_labels(graph);
  return LockstepScheduler(graph, labels, durations, method, output).run(cores);
}

}  // namespace detail

/// Assigns the tasks of `strategy` to cores. The workload must have as many steps as the strategy.
inline Plan plan(const Strategy& strategy, const Workload& workload, Method method = Method::list,
                 Labelling labelling = Labelling::hu) {
  detail::require_costs_for(strategy, workload.chain);
  const TaskGraph graph(strategy, workload.shape);
  std::vector<std::vector<Job>> jobs(std::max<std::size_t>(workload.cores, 1));
  const auto output = [&](std::size_t core, std::span<const std::size_t> nodes) {
    // A run of multiplications that turns have cut up is one job again.
    const Task first = graph[nodes[0]].task;
    const bool continues = first.operation() == Operation::multiply && !jobs[core].empty() &&
                           jobs[core].back().back() == Task{first.point, first.step + 1};
    Job& job = continues ? jobs[core].back() : jobs[core].emplace_back();
    for (const std::size_t node : nodes) job.push_back(graph[node].task);
  };
  const Cost cost =
      detail::assign_tasks(graph, workload, detail::Durations(workload), method, labelling, output);
  return {Schedule::from_jobs(strategy, workload.shape, std::move(jobs)).value(), cost};
}

/// When each job runs if it starts as soon as its core and its operands allow, as in `execute`.
struct Timeline {
  /// The time that one job takes.
  struct Interval {
    Cost start = 0;  ///< From the start of the chain.
    Cost end = 0;    ///< Likewise.
  };
  /// By core, then by position.
  std::vector<std::vector<Interval>> jobs;
  /// The end of the last job.
  Cost latency = 0;
  /// The sum of the jobs' lengths: the cost on one core.
  Cost work = 0;
};

/// Simulates a schedule with the workload's costs and handover. They must have equally many steps.
inline Timeline predict(const Schedule& schedule, const Workload& workload) {
  detail::require_costs_for(schedule.strategy(), workload.chain);
  const detail::Durations durations({workload.chain, schedule.cores(), schedule.shape()});
  Timeline timeline;
  timeline.jobs.resize(schedule.cores());
  for (const JobId id : schedule.order()) {
    std::vector<Timeline::Interval>& line = timeline.jobs[id.core];
    Cost start = line.empty() ? 0 : line.back().end;
    for (const JobId wait : schedule.links(id).waits) {
      start = std::max(start, timeline.jobs[wait.core][wait.index].end + workload.handover);
    }
    const Cost length = durations.of(schedule.graph(), schedule.links(id).nodes);
    line.push_back({start, start + length});
    timeline.latency = std::max(timeline.latency, start + length);
    timeline.work += length;
  }
  return timeline;
}

}  // namespace isosimd::inline ISOSIMD_TARGET
