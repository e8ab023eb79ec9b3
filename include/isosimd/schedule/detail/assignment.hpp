/// \file
/// Runs the scheduler that a `Method` names.
#pragma once

#include <isosimd/schedule/detail/labelling.hpp>
#include <isosimd/schedule/detail/list_scheduling.hpp>
#include <isosimd/schedule/detail/lockstep.hpp>

#include <algorithm>
#include <cstddef>

namespace isosimd::inline ISOSIMD_TARGET::detail {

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

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
