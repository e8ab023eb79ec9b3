/// \file
/// How long the tasks and jobs of a workload take.
#pragma once

#include <isosimd/strategy/workload.hpp>

#include <cstddef>
#include <span>
#include <vector>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The durations of tasks and jobs.
class Durations {
 public:
  explicit Durations(const Workload& workload) : chain_(workload.chain) {
    Cost ladder = 0;
    for (std::size_t step = 0; step < chain_.size(); ++step) {
      if (step == 0 || chain_[step] != chain_[step - 1]) {
        mixes_.emplace_back(chain_[step], chain_.size() + workload.shape.passengers);
      }
      mix_of_.push_back(mixes_.size() - 1);
      ladders_.push_back(ladder += chain_[step].ladder);
    }
  }

  [[nodiscard]] const StepCosts& costs(std::size_t step) const { return chain_[step]; }
  [[nodiscard]] const WidthMix& mix(std::size_t step) const { return mixes_[mix_of_[step]]; }
  [[nodiscard]] bool share_a_vector(Task a, Task b) const {
    return mix_of_[a.step] == mix_of_[b.step];
  }

  /// The time of one task alone, without the setup of a run of multiplications.
  [[nodiscard]] Cost of(const TaskGraph::Node& node) const {
    const Task task = node.task;
    if (task.operation() == Operation::push) return mix(task.step).cost(1) + isogeny(node);
    return isogeny(node) + (task.operation() == Operation::ladder
                                ? ladders_[task.point]
                                : chain_[task.step].multiplication);
  }

  /// The time of a job: tasks of one kind that a core runs together.
  [[nodiscard]] Cost of(const TaskGraph& graph, std::span<const std::size_t> job) const {
    const Task last = graph[job.back()].task;
    Cost total = last.operation() == Operation::multiply ? chain_[last.step].setup : 0;
    std::size_t group = 0;
    for (std::size_t i = 0; i < job.size(); ++i) {
      const TaskGraph::Node& node = graph[job[i]];
      if (last.operation() != Operation::push) {
        total += of(node);
        continue;
      }
      total += isogeny(node);
      if (i + 1 == job.size() || !share_a_vector(node.task, graph[job[i + 1]].task)) {
        total += mix(node.task.step).cost(i + 1 - group);
        group = i + 1;
      }
    }
    return total;
  }

 private:
  [[nodiscard]] Cost isogeny(const TaskGraph::Node& node) const {
    return node.makes_isogeny ? chain_[node.task.point].isogeny : 0;
  }

  std::vector<StepCosts> chain_;
  std::vector<WidthMix> mixes_;
  std::vector<std::size_t> mix_of_;
  std::vector<Cost> ladders_;
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
