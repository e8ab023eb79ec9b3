/// \file
/// The operations of a strategy, and which of them must wait for which.
#pragma once

#include <isosimd/detail/core/config.hpp>
#include <isosimd/strategy/strategy.hpp>

#include <algorithm>
#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

namespace isosimd::inline ISOSIMD_TARGET {

/// What a task does.
enum class Operation : std::uint8_t {
  ladder,    ///< Makes a point on the first curve from the secret scalar, or fetches a given one.
  multiply,  ///< Multiplies a point by the degree of a later step.
  push,      ///< Maps a point through the isogeny of an earlier step.
};

/// One operation on one point. Point n is the one that ends as the kernel of step n, and the
/// passengers are numbered after the last of those. The task that completes a kernel point also
/// makes its isogeny.
struct Task {
  /// The point that it works on.
  std::size_t point = 0;
  /// The step whose degree or isogeny is applied; for a ladder, `point` again.
  std::size_t step = 0;

  /// Which kind of task it is.
  [[nodiscard]] constexpr Operation operation() const {
    if (step == point) return Operation::ladder;
    return step > point ? Operation::multiply : Operation::push;
  }
  /// An order for sorting.
  friend constexpr auto operator<=>(Task, Task) = default;
};

/// What a chain computes beside its strategy's own points.
struct ChainShape {
  /// Further points that are pushed through every isogeny.
  std::size_t passengers = 0;
  /// Whether the root's first run of multiplications gives way to a second, shorter ladder, which
  /// needs a fixed basis (Cervantes-Vázquez, Ochoa-Jiménez and Rodríguez-Henríquez, 2022).
  bool two_ladders = false;

  /// Compares every member.
  friend constexpr bool operator==(ChainShape, ChainShape) = default;
};

/// The task dependency graph of Phalakarn, Suppakitpaisarn and Hasan (2022), without transitive
/// edges. A task's index is its place in the walk on one core, so every edge leads to a higher one.
class TaskGraph {
 public:
  /// Stands for no task.
  static constexpr std::size_t none = static_cast<std::size_t>(-1);

  /// A task, with its place in the chain.
  struct Node {
    Task task;  ///< What it does.
    /// The curve on which the task starts.
    std::size_t curve = 0;
    /// The task that makes the point it reads, and the one that makes its isogeny. Each is `none`
    /// if there is no such task or the other implies it.
    std::array<std::size_t, 2> needs{none, none};
    /// Whether it completes a kernel point, and so makes that step's isogeny.
    bool makes_isogeny = false;
  };

  /// The tasks of a strategy.
  TaskGraph(const Strategy& strategy, ChainShape shape) {
    if (strategy.steps() > 0) add_nodes(strategy, shape);
    link_successors();
  }

  /// The number of tasks.
  [[nodiscard]] std::size_t size() const { return nodes_.size(); }
  /// The task with this index.
  [[nodiscard]] const Node& operator[](std::size_t index) const { return nodes_[index]; }
  /// The tasks that need this one.
  [[nodiscard]] std::span<const std::size_t> successors(std::size_t index) const {
    return std::span(successors_).subspan(offsets_[index], offsets_[index + 1] - offsets_[index]);
  }

 private:
  /// A point on the walk's stack, and the last task that wrote it.
  struct Live {
    std::size_t point = 0;
    std::size_t writer = none;
    /// This curve's kernel descends from it, so the isogeny implies its writer.
    bool multiplied = false;
  };

  std::size_t add(Task task, std::size_t curve, std::size_t input, std::size_t isogeny = none) {
    // In place: a temporary's padding would bring stack bytes, perhaps secret, to the heap.
    Node& node = nodes_.emplace_back();
    node.task = task;
    node.curve = curve;
    node.needs = {input, isogeny};
    return nodes_.size() - 1;
  }
  Live add_ladder(std::size_t point) { return {point, add({point, point}, 0, none)}; }

  void add_nodes(const Strategy& strategy, ChainShape shape) {
    std::vector<Live> stack(strategy.depth());
    std::vector<Live> passengers(shape.passengers);
    for (std::size_t i = 0; i < shape.passengers; ++i) passengers[i].point = strategy.steps() + i;
    stack[0] = add_ladder(strategy.steps() - 1);
    std::size_t curve = 0;
    std::size_t kernel = none;

    const auto multiply = [&](std::size_t slot, StepRange degrees) {
      if (shape.two_ladders && nodes_.size() == 1) {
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
      const std::size_t input = std::exchange(live.multiplied, false) ? none : live.writer;
      live.writer = add({live.point, curve}, curve, input, kernel);
    };
    walk(strategy, multiply, make_isogeny, [&](std::size_t count, std::size_t) {
      for (std::size_t slot = count; slot-- > 0;) push(stack[slot]);
      for (Live& passenger : passengers) push(passenger);
      ++curve;
    });
  }

  void link_successors() {
    offsets_.assign(size() + 1, 0);
    for (const Node& node : nodes_) {
      for (const std::size_t need : node.needs) {
        if (need != none) ++offsets_[need];
      }
    }
    std::partial_sum(offsets_.begin(), offsets_.end(), offsets_.begin());
    successors_.resize(offsets_.back());
    for (std::size_t index = size(); index-- > 0;) {
      for (const std::size_t need : nodes_[index].needs) {
        if (need != none) successors_[--offsets_[need]] = index;
      }
    }
  }

  std::vector<Node> nodes_;
  std::vector<std::size_t> offsets_;
  std::vector<std::size_t> successors_;
};

}  // namespace isosimd::inline ISOSIMD_TARGET
