/// \file
/// The jobs of each core, checked to compute a whole chain without deadlock.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <isosimd/core/config.hpp>
#include <isosimd/core/result.hpp>
#include <isosimd/curve/strategy/task_graph.hpp>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace isosimd::inline ISOSIMD_TARGET {

/// Why a schedule was refused.
struct ScheduleError {
  /// The kinds of fault.
  enum class Kind : std::uint8_t {
    malformed,   ///< Bad syntax, or a task that is repeated or is not part of the strategy.
    incomplete,  ///< Something is missing.
    cyclic,      ///< The cores would wait for ever.
  };
  Kind kind = Kind::malformed;
  std::string reason;
};

/// A sentence that names the cause.
[[nodiscard]] inline std::string describe(const ScheduleError& error) {
  using enum ScheduleError::Kind;
  const char* kind = error.kind == incomplete ? "incomplete" : "malformed";
  return std::string("The schedule is ") + (error.kind == cyclic ? "cyclic" : kind) + ": " +
         error.reason + ".";
}

/// What a core does between two synchronisations: one ladder, one point's multiplications by the
/// degrees of consecutive steps from the highest down, or pushes of different points.
using Job = std::vector<Task>;

/// A job's place: its core, and its position in that core's list.
struct JobId {
  std::size_t core = 0;
  std::size_t index = 0;
};

namespace detail {

inline std::string in_words(Task task) {
  const std::string point = "point " + std::to_string(task.point);
  const std::string step = "step " + std::to_string(task.step);
  if (task.operation() == Operation::ladder) return "the ladder for " + point;
  if (task.operation() == Operation::push) return "the push of " + point + " through " + step;
  return "the multiplication of " + point + " by the degree of " + step;
}

inline std::string in_words(JobId job) {
  return "job " + std::to_string(job.index + 1) + " of core " + std::to_string(job.core);
}

inline bool is_one_job(const Job& job) {
  const auto breaks = [](Task a, Task b) {
    if (a.operation() != b.operation() || a.operation() == Operation::ladder) return true;
    return a.operation() == Operation::multiply && b != Task{a.point, a.step - 1};
  };
  return !job.empty() && std::ranges::adjacent_find(job, breaks) == job.end();
}

}  // namespace detail

/// A strategy whose tasks are assigned to cores. A `Schedule` that exists is valid: it has every
/// task once, and the cores can finish in the given order. It holds nothing secret.
class Schedule {
 public:
  /// A job's indices in the task graph, and the last job that it needs of each other core.
  struct Links {
    std::vector<std::size_t> nodes;
    std::vector<JobId> waits;
  };

  /// Checks a list of jobs for each core.
  static Result<Schedule, ScheduleError> from_jobs(Strategy strategy, ChainShape shape,
                                                   std::vector<std::vector<Job>> jobs) {
    Schedule schedule(std::move(strategy), shape, std::move(jobs));
    std::vector<JobId> owners(schedule.graph_.size());
    if (auto error = schedule.find_nodes(owners)) return *error;
    if (auto error = schedule.find_order(owners)) return *error;
    return schedule;
  }

  [[nodiscard]] const Strategy& strategy() const { return strategy_; }
  [[nodiscard]] ChainShape shape() const { return shape_; }
  [[nodiscard]] const TaskGraph& graph() const { return graph_; }
  [[nodiscard]] std::size_t cores() const { return jobs_.size(); }
  [[nodiscard]] std::span<const Job> jobs(std::size_t core) const { return jobs_[core]; }
  [[nodiscard]] const Job& job(JobId id) const { return jobs_[id.core][id.index]; }
  [[nodiscard]] const Links& links(JobId id) const { return links_[id.core][id.index]; }
  /// All jobs, in an order in which one core could run them.
  [[nodiscard]] std::span<const JobId> order() const { return order_; }

  friend bool operator==(const Schedule& a, const Schedule& b) {
    return a.strategy_ == b.strategy_ && a.shape_ == b.shape_ && a.jobs_ == b.jobs_;
  }

 private:
  using Kind = ScheduleError::Kind;
  using Refusal = std::optional<ScheduleError>;

  Schedule(Strategy strategy, ChainShape shape, std::vector<std::vector<Job>> jobs)
      : strategy_(std::move(strategy)),
        shape_(shape),
        graph_(strategy_, shape),
        jobs_(std::move(jobs)),
        links_(jobs_.size()) {}

  Refusal find_nodes(std::span<JobId> owners) {
    std::map<Task, std::size_t> nodes;
    for (std::size_t node = 0; node < graph_.size(); ++node) nodes[graph_[node].task] = node;
    std::vector<bool> seen(graph_.size());
    for (JobId id; id.core < cores(); id = {id.core + 1, 0}) {
      for (; id.index < jobs_[id.core].size(); ++id.index) {
        const auto refuse = [id](const std::string& why) {
          return ScheduleError{Kind::malformed, detail::in_words(id) + why};
        };
        if (!detail::is_one_job(job(id))) {
          return refuse(" is not one ladder, one run of multiplications or a list of pushes");
        }
        Links& links = links_[id.core].emplace_back();
        for (const Task task : job(id)) {
          const auto found = nodes.find(task);
          if (found == nodes.end()) {
            return refuse(" has " + detail::in_words(task) + ", which is not in the strategy");
          }
          if (seen[found->second]) return refuse(" repeats " + detail::in_words(task));
          seen[found->second] = true;
          owners[found->second] = id;
          links.nodes.push_back(found->second);
        }
      }
    }
    for (std::size_t node = 0; node < graph_.size(); ++node) {
      if (seen[node]) continue;
      return ScheduleError{Kind::incomplete, "no job has " + detail::in_words(graph_[node].task)};
    }
    return {};
  }

  /// Plays the schedule through; `done` counts each core's finished jobs.
  Refusal find_order(std::span<const JobId> owners) {
    std::vector<std::size_t> done(cores());
    std::string waiting;
    for (bool progress = true; progress;) {
      progress = false;
      waiting.clear();
      for (std::size_t core = 0; core < cores(); ++core) {
        for (; done[core] < jobs_[core].size(); ++done[core], progress = true) {
          const JobId id{core, done[core]};
          if (const std::optional<JobId> blocker = link(id, owners, done)) {
            waiting += (waiting.empty() ? "" : ", and ") + detail::in_words(id) + " waits for " +
                       detail::in_words(*blocker);
            break;
          }
          order_.push_back(id);
        }
      }
    }
    if (waiting.empty()) return {};
    return ScheduleError{Kind::cyclic, waiting};
  }

  /// Records what a job waits for, or returns a job that it needs and that is not done.
  std::optional<JobId> link(JobId id, std::span<const JobId> owners,
                            std::span<const std::size_t> done) {
    Links& links = links_[id.core][id.index];
    std::span<const std::size_t> nodes = links.nodes;
    // The rest of a run of multiplications needs only its start.
    if (job(id)[0].operation() == Operation::multiply) nodes = nodes.first(1);
    for (const std::size_t node : nodes) {
      for (const std::size_t need : graph_[node].needs) {
        if (need == TaskGraph::none) continue;
        const JobId owner = owners[need];
        if (owner.index >= done[owner.core]) return owner;
        if (owner.core == id.core) continue;
        const auto known = std::ranges::find(links.waits, owner.core, &JobId::core);
        if (known == links.waits.end()) {
          links.waits.push_back(owner);
        } else {
          known->index = std::max(known->index, owner.index);
        }
      }
    }
    return {};
  }

  Strategy strategy_;
  ChainShape shape_;
  TaskGraph graph_;
  std::vector<std::vector<Job>> jobs_;
  std::vector<std::vector<Links>> links_;
  std::vector<JobId> order_;
};

}  // namespace isosimd::inline ISOSIMD_TARGET
