/// \file
/// A chain, the cores that are to run it, and the time that its tasks take there.
#pragma once

#include <isosimd/detail/core/config.hpp>
#include <isosimd/strategy/costs.hpp>
#include <isosimd/strategy/task_graph.hpp>

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

namespace isosimd::inline ISOSIMD_TARGET {

/// Everything that a scheduler needs to know beside the strategy. All of it is public.
struct Workload {
  /// The costs of each step. Steps with equal costs may share a vector.
  std::vector<StepCosts> chain;
  /// 0 counts as 1.
  std::size_t cores = 1;
  /// The passengers and ladders beside the chain.
  ChainShape shape{};
  /// The delay before one core can use what another made. The models in lockstep leave it out.
  Cost handover = 0;
};

namespace detail {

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

  /// One task alone, without the setup of a run of multiplications.
  [[nodiscard]] Cost of(const TaskGraph::Node& node) const {
    const Task task = node.task;
    if (task.operation() == Operation::push) return mix(task.step).cost(1) + isogeny(node);
    return isogeny(node) + (task.operation() == Operation::ladder
                                ? ladders_[task.point]
                                : chain_[task.step].multiplication);
  }

  /// Tasks of one operation that a core runs as one job.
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

/// The tasks that are not yet placed but whose needs are, highest label first.
class ReadyList {
 public:
  ReadyList(const TaskGraph& graph, std::span<const Cost> labels)
      : graph_(&graph), labels_(labels), unmet_(graph.size()) {
    for (std::size_t index = 0; index < graph.size(); ++index) {
      for (const std::size_t need : graph[index].needs) {
        if (need != TaskGraph::none) ++unmet_[index];
      }
      if (unmet_[index] == 0) insert(index);
    }
  }

  [[nodiscard]] std::span<const std::size_t> tasks() const { return ready_; }

  void take(std::size_t index) { ready_.erase(std::ranges::find(ready_, index)); }
  void release_successors(std::size_t index) {
    for (const std::size_t next : graph_->successors(index)) {
      if (--unmet_[next] == 0) insert(next);
    }
  }

 private:
  void insert(std::size_t index) {
    const auto lower = [&](std::size_t other) { return labels_[other] < labels_[index]; };
    ready_.insert(std::ranges::find_if(ready_, lower), index);
  }

  const TaskGraph* graph_;
  std::span<const Cost> labels_;
  std::vector<unsigned> unmet_;
  std::vector<std::size_t> ready_;
};

/// Appends a multiplication and the rest of its run.
inline void append_run(const TaskGraph& graph, std::size_t first, std::vector<std::size_t>& job) {
  const Task task = graph[first].task;
  for (std::size_t i = 0; i < task.step - task.point; ++i) job.push_back(first + i);
}

}  // namespace detail
}  // namespace isosimd::inline ISOSIMD_TARGET
