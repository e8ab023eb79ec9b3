/// \file
/// Numbers the tasks of a strategy. Its memory is linear in the steps, though the tasks can be
/// quadratic in them.
#pragma once

#include <isosimd/strategy/task_graph.hpp>

#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The tasks of one point have consecutive steps. The point is multiplied by the degrees of later
/// steps, or made by a ladder, and then pushed through each isogeny from the curve on which it was
/// made up to its own step.
class TaskIndex {
 public:
  TaskIndex(const Strategy& strategy, ChainShape shape)
      : steps_(strategy.steps()), points_(steps_ == 0 ? 0 : steps_ + shape.passengers) {
    if (steps_ == 0) return;
    points_[steps_ - 1].last = steps_;
    points_[steps_ - 1].by_ladder = true;
    std::size_t curve = 0;
    bool short_ladder = shape.two_ladders;
    walk(
        strategy,
        [&](std::size_t, StepRange degrees) {
          const bool by_ladder = std::exchange(short_ladder, false);
          points_[degrees.first - 1] = {curve, by_ladder ? degrees.first : degrees.last, by_ladder};
        },
        [](std::size_t, std::size_t) {}, [&](std::size_t, std::size_t) { ++curve; });
    for (std::size_t point = 0; point < points_.size(); ++point) {
      Tasks& tasks = points_[point];
      if (point >= steps_) tasks.last = steps_;
      tasks.offset = size_;
      size_ += tasks.last - tasks.first - (skips_own_step(point) ? 1 : 0);
    }
  }

  [[nodiscard]] std::size_t size() const { return size_; }

  /// The task's number, if the strategy has it.
  [[nodiscard]] std::optional<std::size_t> find(Task task) const {
    if (task.point >= points_.size()) return {};
    const Tasks& tasks = points_[task.point];
    const bool skips = skips_own_step(task.point);
    if (task.step < tasks.first || task.step >= tasks.last || (skips && task.step == task.point))
      return {};
    return tasks.offset + task.step - tasks.first - (skips && task.step > task.point ? 1 : 0);
  }

  [[nodiscard]] Task operator[](std::size_t number) const {
    std::size_t point = points_.size() - 1;
    while (points_[point].offset > number) --point;
    const std::size_t step = points_[point].first + number - points_[point].offset;
    return {point, step + (skips_own_step(point) && step >= point ? 1 : 0)};
  }

 private:
  /// The tasks of one point have the steps [first, last), and are numbered from `offset`.
  struct Tasks {
    std::size_t first = 0;
    std::size_t last = 0;
    bool by_ladder = false;
    std::size_t offset = 0;
  };

  [[nodiscard]] bool skips_own_step(std::size_t point) const {
    return point < steps_ && !points_[point].by_ladder;
  }

  std::size_t steps_;
  std::vector<Tasks> points_;
  std::size_t size_ = 0;
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
