/// \file
/// The operations of a strategy, and which of them must wait for which.
#pragma once

#include <isosimd/core/detail/config.hpp>
#include <isosimd/strategy/detail/task_recorder.hpp>
#include <isosimd/strategy/strategy.hpp>

#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace isosimd::inline ISOSIMD_TARGET {

/// What a task does.
enum class Operation : std::uint8_t {
  ladder,    ///< Computes a point on the first curve, or fetches a given one.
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

/// What a chain computes besides its strategy's own points.
struct ChainShape {
  /// Further points that are pushed through every isogeny.
  std::size_t passengers = 0;
  /// Whether a second, shorter ladder replaces the root's multiplications. That needs a fixed basis
  /// (Cervantes-Vázquez, Ochoa-Jiménez and Rodríguez-Henríquez, 2022).
  bool two_ladders = false;

  /// Compares every member.
  friend constexpr bool operator==(ChainShape, ChainShape) = default;
};

/// The task dependency graph of Phalakarn, Suppakitpaisarn and Hasan (2022), without transitive
/// edges. Tasks are numbered in the order in which one core runs them, so every edge leads to a
/// higher index.
class TaskGraph {
 public:
  /// Stands for no task.
  static constexpr std::size_t none = detail::no_task;

  /// A task, with its place in the chain.
  struct Node {
    Task task;  ///< What it does.
    /// The curve on which the task starts.
    std::size_t curve = 0;
    /// The task that computes the point it reads, and the task that computes its isogeny. Each is
    /// `none` if there is no such task, or if the other one depends on it anyway.
    std::array<std::size_t, 2> needs{none, none};
    /// Whether it completes a kernel point, and so makes that step's isogeny.
    bool makes_isogeny = false;
  };

  /// The tasks of a strategy.
  TaskGraph(const Strategy& strategy, ChainShape shape) {
    if (strategy.steps() > 0) {
      detail::TaskRecorder<Node>(nodes_).record(strategy, shape.passengers, shape.two_ladders);
    }
    detail::link_successors(nodes_, offsets_, successors_);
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
  std::vector<Node> nodes_;
  std::vector<std::size_t> offsets_;
  std::vector<std::size_t> successors_;
};

}  // namespace isosimd::inline ISOSIMD_TARGET
