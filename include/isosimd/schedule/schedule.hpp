/// \file
/// The jobs of each core, checked to compute a whole chain without deadlock.
#pragma once

#include <isosimd/core/detail/config.hpp>
#include <isosimd/core/result.hpp>
#include <isosimd/schedule/detail/job_linker.hpp>
#include <isosimd/schedule/job.hpp>
#include <isosimd/strategy/task_graph.hpp>

#include <cstddef>
#include <span>
#include <utility>
#include <vector>

namespace isosimd::inline ISOSIMD_TARGET {

/// A strategy whose tasks are assigned to cores. Every `Schedule` is valid: it has each task
/// exactly once, and its cores cannot deadlock. It holds nothing secret.
class Schedule {
 public:
  /// A job's indices in the task graph, and the last job that it needs of each other core.
  struct Links {
    std::vector<std::size_t> nodes;  ///< One for each task.
    std::vector<JobId> waits;        ///< At most one for each core.
  };

  /// Makes a schedule from a list of jobs for each core, or says what is wrong with them.
  static Result<Schedule, ScheduleError> from_jobs(Strategy strategy, ChainShape shape,
                                                   std::vector<std::vector<Job>> jobs) {
    // Check the tasks before building the graph, whose size can be quadratic in the steps.
    const detail::TaskIndex index(strategy, shape);
    if (auto error = detail::check_tasks(index, jobs)) return *error;
    Schedule schedule(std::move(strategy), shape, std::move(jobs));
    detail::JobLinker<Links> linker(schedule.graph_, schedule.jobs_, schedule.links_,
                                    schedule.order_);
    if (auto error = linker.run(index)) return *error;
    return schedule;
  }

  /// The strategy whose tasks these are.
  [[nodiscard]] const Strategy& strategy() const { return strategy_; }
  /// The passengers and ladders beside the chain.
  [[nodiscard]] ChainShape shape() const { return shape_; }
  /// The tasks, and what each waits for.
  [[nodiscard]] const TaskGraph& graph() const { return graph_; }
  /// How many lists of jobs there are.
  [[nodiscard]] std::size_t cores() const { return jobs_.size(); }
  /// The jobs of one core, in order.
  [[nodiscard]] std::span<const Job> jobs(std::size_t core) const { return jobs_[core]; }
  /// One job.
  [[nodiscard]] const Job& job(JobId id) const { return jobs_[id.core][id.index]; }
  /// What a job waits for.
  [[nodiscard]] const Links& links(JobId id) const { return links_[id.core][id.index]; }
  /// All jobs, in an order in which one core could run them.
  [[nodiscard]] std::span<const JobId> order() const { return order_; }

  /// Compares every member.
  friend bool operator==(const Schedule& a, const Schedule& b) {
    return a.strategy_ == b.strategy_ && a.shape_ == b.shape_ && a.jobs_ == b.jobs_;
  }

 private:
  Schedule(Strategy strategy, ChainShape shape, std::vector<std::vector<Job>> jobs)
      : strategy_(std::move(strategy)),
        shape_(shape),
        graph_(strategy_, shape),
        jobs_(std::move(jobs)),
        links_(jobs_.size()) {}

  Strategy strategy_;
  ChainShape shape_;
  TaskGraph graph_;
  std::vector<std::vector<Job>> jobs_;
  std::vector<std::vector<Links>> links_;
  std::vector<JobId> order_;
};

}  // namespace isosimd::inline ISOSIMD_TARGET
