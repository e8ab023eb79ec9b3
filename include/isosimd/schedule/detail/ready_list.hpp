/// \file
/// The tasks that a scheduler may place next.
#pragma once

#include <isosimd/strategy/costs.hpp>
#include <isosimd/strategy/task_graph.hpp>

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The tasks that are not yet placed, but all of whose inputs are, with the highest label first.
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

/// Appends a multiplication to `job`, and the multiplications of the same point that follow it.
inline void append_run(const TaskGraph& graph, std::size_t first, std::vector<std::size_t>& job) {
  const Task task = graph[first].task;
  for (std::size_t i = 0; i < task.step - task.point; ++i) job.push_back(first + i);
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
