/// \file
/// Graham's list scheduling (1966) for tasks of unequal length, extended to vectors of points.
#pragma once

#include <isosimd/core/detail/config.hpp>
#include <isosimd/schedule/detail/durations.hpp>
#include <isosimd/schedule/detail/labelling.hpp>
#include <isosimd/schedule/detail/ready_list.hpp>

#include <algorithm>
#include <cstddef>
#include <limits>
#include <vector>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Whenever a core is free, it takes the ready task with the longest path ahead. Calls
/// `output(core, task indices)` for each job, in an order that respects every dependency.
template <class Output>
class ListScheduler {
 public:
  ListScheduler(const TaskGraph& graph, const Durations& durations, Cost handover, Output output)
      : graph_(&graph),
        durations_(&durations),
        ahead_(critical_path_labels(graph, [&](std::size_t i) { return durations.of(graph[i]); })),
        ready_(graph, ahead_),
        placed_(graph.size()),
        handover_(handover),
        output_(output) {}

  /// Returns the time at which the last job ends.
  Cost run(std::size_t cores) {
    free_.assign(cores, 0);
    while (!ready_.tasks().empty()) {
      const std::size_t urgent = most_urgent();
      const std::size_t core = soonest_core(urgent);
      const Cost start = start_on(core, urgent);
      horizon_ = std::max(horizon_, start + ahead_[urgent]);

      job_.clear();
      const Operation operation = (*graph_)[urgent].task.operation();
      if (operation == Operation::multiply) {
        append_run(*graph_, urgent, job_);
      } else {
        job_.push_back(urgent);
        if (operation == Operation::push) fill_vector(core, start);
      }
      free_[core] = start + durations_->of(*graph_, job_);
      output_(core, job_);
      for (const std::size_t index : job_) {
        placed_[index] = {core, free_[core]};
        ready_.take(index);
        ready_.release_successors(index);
      }
    }
    return std::ranges::max(free_);
  }

 private:
  struct Placement {
    std::size_t core = 0;
    Cost end = 0;
  };

  /// The time at which the last of a task's inputs is finished.
  [[nodiscard]] Cost release(std::size_t index) const {
    Cost time = 0;
    for (const std::size_t need : (*graph_)[index].needs) {
      if (need != TaskGraph::none) time = std::max(time, placed_[need].end);
    }
    return time;
  }

  [[nodiscard]] Cost start_on(std::size_t core, std::size_t index) const {
    Cost time = free_[core];
    for (const std::size_t need : (*graph_)[index].needs) {
      if (need != TaskGraph::none && placed_[need].core != core) {
        time = std::max(time, placed_[need].end + handover_);
      }
    }
    return time;
  }

  /// Of the tasks that can start soonest, the one with the highest priority.
  [[nodiscard]] std::size_t most_urgent() const {
    const Cost idle = std::ranges::min(free_);
    std::size_t urgent = 0;
    Cost soonest = std::numeric_limits<Cost>::max();
    for (const std::size_t index : ready_.tasks()) {
      const Cost time = std::max(idle, release(index));
      if (time < soonest) {
        soonest = time;
        urgent = index;
      }
      if (soonest == idle) break;
    }
    return urgent;
  }

  /// The core that can start a task soonest. A tie goes to the core that was busy last, whose cache
  /// probably holds the operands.
  [[nodiscard]] std::size_t soonest_core(std::size_t index) const {
    std::size_t best = 0;
    for (std::size_t core = 1; core < free_.size(); ++core) {
      const Cost time = start_on(core, index);
      const Cost best_time = start_on(best, index);
      if (time < best_time || (time == best_time && free_[core] > free_[best])) best = core;
    }
    return best;
  }

  /// Adds further pushes to the job's vector, as long as the work that this saves, divided among
  /// all cores, outweighs the delay to the end of the whole chain.
  void fill_vector(std::size_t core, Cost start) {
    const std::size_t urgent = job_[0];
    const Task task = (*graph_)[urgent].task;
    for (const std::size_t index : ready_.tasks()) {
      const Task other = (*graph_)[index].task;
      if (index != urgent && other.operation() == Operation::push &&
          durations_->share_a_vector(task, other) && start_on(core, index) <= start) {
        job_.push_back(index);
      }
    }
    // Leave the other idle cores their share.
    const auto idle = static_cast<std::size_t>(
        std::ranges::count_if(free_, [&](Cost time) { return time <= start; }));
    job_.resize(std::min((job_.size() + idle - 1) / idle, StepCosts::max_width));

    const WidthMix& mix = durations_->mix(task.step);
    const Cost slack = horizon_ - start - ahead_[urgent];
    std::size_t best = 1;
    Cost best_rate = 0;
    for (std::size_t width = 2; width <= job_.size(); ++width) {
      const Cost saved = width * mix.cost(1) - mix.cost(width);
      const Cost longer = mix.cost(width) - mix.cost(1);
      const Cost lost = (longer - std::min(longer, slack)) * free_.size();
      const Cost rate = (saved - std::min(saved, lost)) / width;
      if (rate > best_rate) {
        best_rate = rate;
        best = width;
      }
    }
    job_.resize(best);
  }

  const TaskGraph* graph_;
  const Durations* durations_;
  std::vector<Cost> ahead_;
  ReadyList ready_;
  std::vector<Placement> placed_;
  Cost handover_;
  Output output_;
  std::vector<Cost> free_;
  std::vector<std::size_t> job_;
  /// The earliest end that the jobs placed so far still allow.
  Cost horizon_ = 0;
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
