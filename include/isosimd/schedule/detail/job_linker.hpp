/// \file
/// Finds what each job waits for, and an order in which all jobs can run.
#pragma once

#include <isosimd/schedule/detail/job_checks.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Fills in the `Schedule::Links` and the order of jobs that have passed `check_tasks`.
template <class Links>
class JobLinker {
 public:
  JobLinker(const TaskGraph& graph, const std::vector<std::vector<Job>>& jobs,
            std::vector<std::vector<Links>>& links, std::vector<JobId>& order)
      : graph_(graph), jobs_(jobs), links_(links), order_(order) {}

  /// Returns an error if the cores would deadlock.
  std::optional<ScheduleError> run(const TaskIndex& index) { return find_order(find_nodes(index)); }

 private:
  [[nodiscard]] std::size_t cores() const { return jobs_.size(); }
  [[nodiscard]] const Job& job(JobId id) const { return jobs_[id.core][id.index]; }
  [[nodiscard]] const Links& links(JobId id) const { return links_[id.core][id.index]; }

  /// Links each job to its nodes, and returns each node's job.
  std::vector<JobId> find_nodes(const TaskIndex& index) {
    std::vector<std::size_t> nodes(graph_.size());
    for (std::size_t node = 0; node < graph_.size(); ++node)
      nodes[*index.find(graph_[node].task)] = node;
    std::vector<JobId> owners(graph_.size());
    for (JobId id; id.core < cores(); id = {id.core + 1, 0}) {
      for (links_[id.core].resize(jobs_[id.core].size()); id.index < jobs_[id.core].size();
           ++id.index) {
        for (const Task task : job(id)) {
          owners[links_[id.core][id.index].nodes.emplace_back(nodes[*index.find(task)])] = id;
        }
      }
    }
    return owners;
  }

  /// A core's position in the simulated run of `find_order`.
  struct Progress {
    std::size_t done = 0;    ///< its finished jobs
    std::size_t linked = 0;  ///< how many tasks of its next job have their inputs
    JobId blocker;           ///< what that job waits for
    std::size_t next_sleeper = TaskGraph::none;
  };

  /// Simulates a run. A core that must wait joins a list of sleepers at the first node of the job
  /// that blocks it, and is woken when that job ends. So the time is linear in the tasks, whatever
  /// the number of cores.
  std::optional<ScheduleError> find_order(const std::vector<JobId>& owners) {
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
      waiting += (waiting.empty() ? "" : ", and ") + name_of(JobId{core, progress[core].done}) +
                 " waits for " + name_of(progress[core].blocker);
    }
    if (waiting.empty()) return {};
    return ScheduleError{ScheduleError::Kind::cyclic, waiting};
  }

  /// Records what a job waits for. Returns whether all of that has finished.
  bool link(JobId id, const std::vector<JobId>& owners, std::vector<Progress>& progress) {
    Links& links = links_[id.core][id.index];
    Progress& own = progress[id.core];
    // In a run of multiplications, each task after the first needs only the one before it.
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

  const TaskGraph& graph_;
  const std::vector<std::vector<Job>>& jobs_;
  std::vector<std::vector<Links>>& links_;
  std::vector<JobId>& order_;
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
