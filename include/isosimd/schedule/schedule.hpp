/// \file
/// The jobs of each core, checked to compute a whole chain without deadlock.
#pragma once

#include <isosimd/core/result.hpp>
#include <isosimd/detail/core/config.hpp>
#include <isosimd/detail/schedule/task_roll.hpp>
#include <isosimd/strategy/task_graph.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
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
  Kind kind = Kind::malformed;  ///< What is wrong.
  std::string reason;           ///< Where, as part of a sentence.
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
  std::size_t core = 0;   ///< From zero.
  std::size_t index = 0;  ///< From zero.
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
    std::vector<std::size_t> nodes;  ///< One for each task.
    std::vector<JobId> waits;        ///< At most one for each core.
  };

  /// Checks a list of jobs for each core.
  static Result<Schedule, ScheduleError> from_jobs(Strategy strategy, ChainShape shape,
                                                   std::vector<std::vector<Job>> jobs) {
    // Before the graph, which a short strategy can make large.
    const detail::TaskRoll roll(strategy, shape);
    if (auto error = call_roll(roll, jobs)) return *error;
    Schedule schedule(std::move(strategy), shape, std::move(jobs));
    if (auto error = schedule.find_order(schedule.find_nodes(roll))) return *error;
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
  using Kind = ScheduleError::Kind;
  using Refusal = std::optional<ScheduleError>;

  Schedule(Strategy strategy, ChainShape shape, std::vector<std::vector<Job>> jobs)
      : strategy_(std::move(strategy)),
        shape_(shape),
        graph_(strategy_, shape),
        jobs_(std::move(jobs)),
        links_(jobs_.size()) {}

  /// Checks that the jobs are well formed, and have each task once.
  static Refusal call_roll(const detail::TaskRoll& roll,
                           const std::vector<std::vector<Job>>& jobs) {
    std::vector<std::uint8_t> seen(roll.size());
    for (JobId id; id.core < jobs.size(); id = {id.core + 1, 0}) {
      for (; id.index < jobs[id.core].size(); ++id.index) {
        const auto refuse = [id](const std::string& why) {
          return ScheduleError{Kind::malformed, detail::in_words(id) + why};
        };
        const Job& job = jobs[id.core][id.index];
        if (!detail::is_one_job(job)) {
          return refuse(" is not one ladder, one run of multiplications or a list of pushes");
        }
        for (const Task task : job) {
          const std::optional<std::size_t> number = roll.find(task);
          if (!number)
            return refuse(" has " + detail::in_words(task) + ", which is not in the strategy");
          if (seen[*number] != 0) return refuse(" repeats " + detail::in_words(task));
          seen[*number] = 1;
        }
      }
    }
    for (std::size_t number = 0; number < seen.size(); ++number) {
      if (!seen[number])
        return ScheduleError{Kind::incomplete, "no job has " + detail::in_words(roll[number])};
    }
    return {};
  }

  /// Links each job to its nodes, and returns each node's job.
  std::vector<JobId> find_nodes(const detail::TaskRoll& roll) {
    std::vector<std::size_t> nodes(graph_.size());
    for (std::size_t node = 0; node < graph_.size(); ++node)
      nodes[*roll.find(graph_[node].task)] = node;
    std::vector<JobId> owners(graph_.size());
    for (JobId id; id.core < cores(); id = {id.core + 1, 0}) {
      for (links_[id.core].resize(jobs_[id.core].size()); id.index < jobs_[id.core].size();
           ++id.index) {
        for (const Task task : job(id)) {
          owners[links_[id.core][id.index].nodes.emplace_back(nodes[*roll.find(task)])] = id;
        }
      }
    }
    return owners;
  }

  /// How far a core has come when the schedule is played through.
  struct Progress {
    std::size_t done = 0;    ///< its finished jobs
    std::size_t linked = 0;  ///< the nodes of its next job whose needs are met
    JobId blocker;           ///< what that job waits for
    std::size_t next_sleeper = TaskGraph::none;
  };

  /// Plays the schedule through. A core that must wait sleeps on the first node of its blocker, so
  /// the time grows with the tasks and not with the cores too.
  Refusal find_order(const std::vector<JobId>& owners) {
    std::vector<Progress> progress(cores());
    std::vector<std::size_t> first_sleeper(graph_.size(), TaskGraph::none);
    std::vector<std::size_t> awake;
    for (std::size_t core = cores(); core-- > 0;) awake.push_back(core);
    while (!awake.empty()) {
      const std::size_t core = awake.back();
      awake.pop_back();
      for (Progress& own = progress[core]; own.done < jobs_[core].size();
           ++own.done, own.linked = 0) {
        const JobId id{core, own.done};
        if (!link(id, owners, progress)) {
          own.next_sleeper = std::exchange(first_sleeper[links(own.blocker).nodes[0]], core);
          break;
        }
        order_.push_back(id);
        for (std::size_t other = first_sleeper[links(id).nodes[0]]; other != TaskGraph::none;
             other = progress[other].next_sleeper) {
          awake.push_back(other);
        }
      }
    }

    std::string waiting;
    for (std::size_t core = 0; core < cores(); ++core) {
      if (progress[core].done == jobs_[core].size()) continue;
      waiting += (waiting.empty() ? "" : ", and ") +
                 detail::in_words(JobId{core, progress[core].done}) + " waits for " +
                 detail::in_words(progress[core].blocker);
    }
    if (waiting.empty()) return {};
    return ScheduleError{Kind::cyclic, waiting};
  }

  /// Records what a job waits for, and tells whether all of that is done.
  bool link(JobId id, const std::vector<JobId>& owners, std::vector<Progress>& progress) {
    Links& links = links_[id.core][id.index];
    Progress& own = progress[id.core];
    // The rest of a run of multiplications needs only its start.
    const std::size_t count =
        job(id)[0].operation() == Operation::multiply ? 1 : links.nodes.size();
    for (; own.linked < count; ++own.linked) {
      for (const std::size_t need : graph_[links.nodes[own.linked]].needs) {
        if (need == TaskGraph::none) continue;
        const JobId owner = own.blocker = owners[need];
        if (owner.index >= progress[owner.core].done) return false;
        if (owner.core == id.core) continue;
        const auto known = std::ranges::find(links.waits, owner.core, &JobId::core);
        if (known == links.waits.end()) {
          links.waits.push_back(owner);
        } else {
          known->index = std::max(known->index, owner.index);
        }
      }
    }
    return true;
  }

  Strategy strategy_;
  ChainShape shape_;
  TaskGraph graph_;
  std::vector<std::vector<Job>> jobs_;
  std::vector<std::vector<Links>> links_;
  std::vector<JobId> order_;
};

}  // namespace isosimd::inline ISOSIMD_TARGET
