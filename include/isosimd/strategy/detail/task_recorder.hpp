/// \file
/// Builds the nodes and edges of a `TaskGraph`.
#pragma once

#include <isosimd/strategy/strategy.hpp>

#include <cstddef>
#include <numeric>
#include <utility>
#include <vector>

namespace isosimd::inline ISOSIMD_TARGET::detail {

inline constexpr std::size_t no_task = static_cast<std::size_t>(-1);

/// Walks a strategy, and appends a `TaskGraph::Node` for each operation.
template <class Node>
class TaskRecorder {
 public:
  explicit TaskRecorder(std::vector<Node>& nodes) : nodes_(nodes) {}

  void record(const Strategy& strategy, std::size_t passenger_count, bool two_ladders) {
    std::vector<Live> stack(strategy.depth());
    std::vector<Live> passengers(passenger_count);
    for (std::size_t i = 0; i < passenger_count; ++i) passengers[i].point = strategy.steps() + i;
    stack[0] = add_ladder(strategy.steps() - 1);
    std::size_t curve = 0;
    std::size_t kernel = no_task;

    const auto multiply = [&](std::size_t slot, StepRange degrees) {
      if (two_ladders && nodes_.size() == 1) {
        stack[1] = add_ladder(degrees.first - 1);
        return;
      }
      stack[slot].multiplied = true;
      Live& copy = stack[slot + 1] = {degrees.first - 1, stack[slot].writer};
      for (std::size_t step = degrees.last; step-- > degrees.first;) {
        copy.writer = add({copy.point, step}, curve, copy.writer);
      }
    };
    const auto make_isogeny = [&](std::size_t slot, std::size_t) {
      kernel = stack[slot].writer;
      nodes_[kernel].makes_isogeny = true;
    };
    const auto push = [&](Live& live) {
      const std::size_t input = std::exchange(live.multiplied, false) ? no_task : live.writer;
      live.writer = add({live.point, curve}, curve, input, kernel);
    };
    walk(strategy, multiply, make_isogeny, [&](std::size_t count, std::size_t) {
      for (std::size_t slot = count; slot-- > 0;) push(stack[slot]);
      for (Live& passenger : passengers) push(passenger);
      ++curve;
    });
  }

 private:
  /// A point on the walk's stack, and the last task that wrote it.
  struct Live {
    std::size_t point = 0;
    std::size_t writer = no_task;
    /// Whether this curve's kernel point is a multiple of it. The isogeny then depends on `writer`
    /// already, so a push needs no edge to it.
    bool multiplied = false;
  };

  std::size_t add(decltype(Node::task) task, std::size_t curve, std::size_t input,
                  std::size_t isogeny = no_task) {
    // Built in place, since copying a temporary would bring its padding to the heap: stack bytes
    // that may be secret.
    Node& node = nodes_.emplace_back();
    node.task = task;
    node.curve = curve;
    node.needs = {input, isogeny};
    return nodes_.size() - 1;
  }
  Live add_ladder(std::size_t point) { return {point, add({point, point}, 0, no_task)}; }

  std::vector<Node>& nodes_;
};

/// Afterwards, entries offsets[i] to offsets[i + 1] - 1 of `successors` are the tasks that need
/// task i.
template <class Node>
void link_successors(const std::vector<Node>& nodes, std::vector<std::size_t>& offsets,
                     std::vector<std::size_t>& successors) {
  offsets.assign(nodes.size() + 1, 0);
  for (const Node& node : nodes) {
    for (const std::size_t need : node.needs) {
      if (need != no_task) ++offsets[need];
    }
  }
  std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());
  successors.resize(offsets.back());
  for (std::size_t index = nodes.size(); index-- > 0;) {
    for (const std::size_t need : nodes[index].needs) {
      if (need != no_task) successors[--offsets[need]] = index;
    }
  }
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
