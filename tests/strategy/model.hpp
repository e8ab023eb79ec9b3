/// \file
/// A stand-in for curve arithmetic that notices every operation done out of order.
#pragma once

#include <isosimd/schedule/schedule.hpp>

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace isosimd::strategy_test {

/// A point is the range of steps left in its order, and an odd number that degrees and isogenies
/// multiply, so that the two commute. All of it is plain memory, in which ThreadSanitizer sees
/// races.
class ModelChain {
 public:
  ModelChain(std::size_t steps, std::size_t passengers)
      : steps_(steps), points_(steps + passengers), isogenies_(steps), curves_(steps + 1) {
    curves_[0] = 1;
    for (std::size_t i = steps; i < points_.size(); ++i) points_[i] = {{0, i + 1}, 2 * i + 1};
  }
  explicit ModelChain(const Schedule& schedule)
      : ModelChain(schedule.strategy().steps(), schedule.shape().passengers) {}

  void ladder(std::size_t point) { points_[point] = {{0, point + 1}, degree({point + 1, steps_})}; }
  void multiply(std::size_t target, std::size_t source, StepRange degrees, std::size_t curve) {
    expect(points_[source].order == StepRange{curve, degrees.last} && curves_[curve] != 0);
    points_[target] = {{curve, degrees.first}, points_[source].value * degree(degrees)};
  }
  void push(std::span<const Task> tasks) {
    for (const Task task : tasks) {
      Point& point = points_[task.point];
      expect(point.order.first++ == task.step && isogenies_[task.step] != 0);
      point.value *= isogenies_[task.step];
    }
  }
  void make_isogeny(std::size_t step) {
    expect(points_[step].order == StepRange{step, step + 1} && curves_[step] != 0);
    isogenies_[step] = ((points_[step].value ^ curves_[step]) >> 7U) | 1U;
    curves_[step + 1] = (curves_[step] * 0x9e3779b97f4a7c15 + isogenies_[step]) | 1U;
  }

  [[nodiscard]] std::size_t faults() const { return faults_; }
  /// The last curve and the passengers.
  [[nodiscard]] std::vector<std::uint64_t> result() const {
    std::vector<std::uint64_t> values{curves_.back()};
    for (const Point& point : std::span(points_).subspan(steps_)) values.push_back(point.value);
    return values;
  }

  /// The result by definition: a ladder for every kernel, and no strategy.
  static std::vector<std::uint64_t> expected(const Schedule& schedule) {
    ModelChain model(schedule);
    for (std::size_t point = 0; point < model.points_.size(); ++point) {
      if (point < model.steps_) model.ladder(point);
      for (std::size_t step = 0; step < point && step < model.steps_; ++step) {
        model.push(Job{{point, step}});
      }
      if (point < model.steps_) model.make_isogeny(point);
    }
    return model.result();
  }

 private:
  struct Point {
    StepRange order;
    std::uint64_t value = 0;
  };

  static std::uint64_t degree(StepRange steps) {
    std::uint64_t product = 1;
    for (std::size_t step = steps.first; step < steps.last; ++step) product *= 2 * step + 3;
    return product;
  }
  void expect(bool condition) {
    if (!condition) ++faults_;
  }

  std::size_t steps_;
  std::vector<Point> points_;
  std::vector<std::uint64_t> isogenies_;
  std::vector<std::uint64_t> curves_;
  std::atomic<std::size_t> faults_ = 0;
};

}  // namespace isosimd::strategy_test
