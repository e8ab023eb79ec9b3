/// \file
/// Priorities for the tasks of a graph: a task with a higher label runs first.
#pragma once

#include <isosimd/detail/core/config.hpp>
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

/// Coffman and Graham (1972): of the tasks whose successors all have labels, the next label goes to
/// the one for which those labels, in decreasing order, come first in a dictionary.
inline std::vector<Cost> coffman_graham_labels(const TaskGraph& graph) {
  std::vector<Cost> labels(graph.size());
  // Not std::sort, whose code would differ between the targets of one program.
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

  // A task joins the queue when its word's first letter is given out, so the queue stays sorted if
  // the two tasks that can join at once are put in order.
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
