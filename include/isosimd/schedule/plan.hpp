/// \file
/// From a strategy to a schedule, and from a schedule to its predicted timeline.
#pragma once

#include <isosimd/core/detail/config.hpp>
#include <isosimd/core/result.hpp>
#include <isosimd/schedule/detail/assignment.hpp>
#include <isosimd/schedule/method.hpp>
#include <isosimd/schedule/schedule.hpp>
#include <isosimd/strategy/workload.hpp>

#include <algorithm>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

namespace isosimd::inline ISOSIMD_TARGET {

/// A schedule, and its cost in the model of the method that made it.
struct Plan {
  Schedule schedule;  ///< The jobs of each core.
  Cost cost = 0;      ///< Its latency.
};

/// Assigns the tasks of `strategy` to cores. The workload must have as many steps as the strategy.
inline Plan plan(const Strategy& strategy, const Workload& workload, Method method = Method::list,
                 Labelling labelling = Labelling::hu) {
  detail::require_costs_for(strategy.steps(), workload.chain.size());
  const TaskGraph graph(strategy, workload.shape);
  std::vector<std::vector<Job>> jobs(std::max<std::size_t>(workload.cores, 1));
  const auto output = [&](std::size_t core, std::span<const std::size_t> nodes) {
    // Lockstep splits a run of multiplications over several turns. Join it into one job again.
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
    Cost end = 0;    ///< From the start of the chain.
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
  detail::require_costs_for(schedule.strategy().steps(), workload.chain.size());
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
