/// \file
/// Priorities for the tasks of a graph: a task with a higher label runs first.
#pragma once

#include <isosimd/core/detail/config.hpp>
#include <isosimd/strategy/costs.hpp>
#include <isosimd/strategy/task_graph.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <utility>
#include <vector>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The length of the longest path that starts with each task, when task i takes `duration(i)`.
template <class Duration>
std::vector<Cost> critical_path_labels(const TaskGraph& graph, Duration duration) {
  std::vector<Cost> labels(graph.size());
  for (std::size_t index = graph.size(); index-- > 0;) {
    labels[index] += duration(index);
    for (const std::size_t need : graph[index].needs) {
      if (need != TaskGraph::none) labels[need] = std::max(labels[need], labels[index]);
    }
  }
  return labels;
}

/// Hu (1961): the number of tasks on the longest path that starts with each.
inline std::vector<Cost> hu_labels(const TaskGraph& graph) {
  return critical_path_labels(graph, [](std::size_t) { return Cost{1}; });
}

/// Coffman and Graham (1972). A task's word is the list of its successors' labels, in decreasing
/// order. Of the tasks whose successors all have labels, the one with the lexicographically least
/// word gets the next label.
inline std::vector<Cost> coffman_graham_labels(const TaskGraph& graph) {
  std::vector<Cost> labels(graph.size());
  // qsort replaces std::sort, whose code the linker could share between instruction sets.
  const auto decreasing = [](const void* a, const void* b) {
    const Cost x = *static_cast<const Cost*>(a);
    const Cost y = *static_cast<const Cost*>(b);
    return int{x < y} - int{x > y};
  };
  const auto word = [&](std::size_t index) {
    std::vector<Cost> letters;
    for (const std::size_t next : graph.successors(index)) letters.push_back(labels[next]);
    if (letters.size() > 1) std::qsort(letters.data(), letters.size(), sizeof(Cost), decreasing);
    return letters;
  };

  // A task joins the queue when the first label of its word is assigned. At most two tasks join at
  // once, so ordering those two keeps the queue sorted.
  std::vector<std::size_t> queue;
  std::vector<std::size_t> unlabelled(graph.size());
  for (std::size_t index = 0; index < graph.size(); ++index) {
    unlabelled[index] = graph.successors(index).size();
    if (unlabelled[index] == 0) queue.push_back(index);
  }
  for (std::size_t head = 0; head < queue.size(); ++head) {
    labels[queue[head]] = head + 1;
    const std::size_t tail = queue.size();
    for (const std::size_t need : graph[queue[head]].needs) {
      if (need != TaskGraph::none && --unlabelled[need] == 0) queue.push_back(need);
    }
    if (queue.size() == tail + 2 && word(queue[tail + 1]) < word(queue[tail])) {
      std::swap(queue[tail], queue[tail + 1]);
    }
  }
  return labels;
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
