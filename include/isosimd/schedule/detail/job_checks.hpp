/// \file
/// Checks that jobs are well formed and cover a strategy, and names them in error messages.
#pragma once

#include <isosimd/schedule/detail/task_index.hpp>
#include <isosimd/schedule/job.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace isosimd::inline ISOSIMD_TARGET::detail {

inline std::string name_of(Task task) {
  const std::string point = "point " + std::to_string(task.point);
  const std::string step = "step " + std::to_string(task.step);
  if (task.operation() == Operation::ladder) return "the ladder for " + point;
  if (task.operation() == Operation::push) return "the push of " + point + " through " + step;
  return "the multiplication of " + point + " by the degree of " + step;
}

inline std::string name_of(JobId job) {
  return "job " + std::to_string(job.index + 1) + " of core " + std::to_string(job.core);
}

inline bool is_one_job(const Job& job) {
  const auto breaks = [](Task a, Task b) {
    if (a.operation() != b.operation() || a.operation() == Operation::ladder) return true;
    return a.operation() == Operation::multiply && b != Task{a.point, a.step - 1};
  };
  return !job.empty() && std::ranges::adjacent_find(job, breaks) == job.end();
}

/// Checks that the jobs are well formed, and have each task once.
inline std::optional<ScheduleError> check_tasks(const TaskIndex& index,
                                                const std::vector<std::vector<Job>>& jobs) {
  std::vector<std::uint8_t> seen(index.size());
  for (JobId id; id.core < jobs.size(); id = {id.core + 1, 0}) {
    for (; id.index < jobs[id.core].size(); ++id.index) {
      const auto refuse = [id](const std::string& why) {
        return ScheduleError{ScheduleError::Kind::malformed, name_of(id) + why};
      };
      const Job& job = jobs[id.core][id.index];
      if (!is_one_job(job)) {
        return refuse(" is not one ladder, one run of multiplications or a list of pushes");
      }
      for (const Task task : job) {
        const std::optional<std::size_t> number = index.find(task);
        if (!number) return refuse(" has " + name_of(task) + ", which is not in the strategy");
        if (seen[*number] != 0) return refuse(" repeats " + name_of(task));
        seen[*number] = 1;
      }
    }
  }
  for (std::size_t number = 0; number < seen.size(); ++number) {
    if (!seen[number])
      return ScheduleError{ScheduleError::Kind::incomplete, "no job has " + name_of(index[number])};
  }
  return {};
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
