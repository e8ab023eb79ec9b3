/// \file
/// Scheduling in lockstep, each turn as long as its longest job: PCP and the three PCS algorithms
/// of Phalakarn, Suppakitpaisarn, Rodríguez-Henríquez and Hasan.
#pragma once

#include <isosimd/schedule/detail/durations.hpp>
#include <isosimd/schedule/detail/ready_list.hpp>
#include <isosimd/schedule/method.hpp>

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Calls `output(core, task indices)` for each job, in an order that respects every dependency.
template <class Output>
class LockstepScheduler {
 public:
  LockstepScheduler(const TaskGraph& graph, std::span<const Cost> labels,
                    const Durations& durations, Method method, Output output)
      : graph_(&graph),
        durations_(&durations),
        ready_(graph, labels),
        method_(method),
        output_(output) {}

  /// Returns the sum of the turns' lengths.
  Cost run(std::size_t cores) {
    if (graph_->size() == 0) return 0;
    Cost now = 0;
    // With two ladders, the full one is task 0. It occupies the last core, while the other cores
    // run the short ladder and the steps that descend from it.
    if (ready_.tasks().size() == 2 && cores > 1) {
      const std::vector<std::size_t> ladder{0};
      const Cost ladder_end = durations_->of(*graph_, ladder);
      ready_.take(0);
      output_(cores - 1, ladder);
      while (now < ladder_end && !ready_.tasks().empty()) now += turn(cores - 1);
      now = std::max(now, ladder_end);
      ready_.release_successors(0);
    }
    while (!ready_.tasks().empty()) now += turn(cores);
    return now;
  }

 private:
  Cost turn(std::size_t cores) {
    chosen_.clear();
    pushes_.clear();
    length_ = 0;
    choose(cores);

    std::size_t core = 0;
    if (!chosen_.empty()) place(core++, chosen_);
    for (std::span<const std::size_t> rest = pushes_; !rest.empty(); ++core) {
      const std::size_t share = (rest.size() + cores - core - 1) / (cores - core);
      place(core, rest.first(share));
      rest = rest.subspan(share);
    }
    chosen_.insert(chosen_.end(), pushes_.begin(), pushes_.end());
    for (const std::size_t index : chosen_) {
      ready_.take(index);
      ready_.release_successors(index);
    }
    return length_;
  }

  /// Picks the turn's pushes, and at most one other job, since two multiplications are never ready
  /// at once.
  void choose(std::size_t cores) {
    for (const std::size_t index : ready_.tasks()) {
      if (method_ == Method::pcs && chosen_.size() + pushes_.size() == cores) return;
      const Operation operation = (*graph_)[index].task.operation();
      if (operation == Operation::push) {
        pushes_.push_back(index);
      } else if (chosen_.empty() && operation == Operation::multiply && method_ == Method::pcp) {
        append_run(*graph_, index, chosen_);
      } else if (chosen_.empty()) {
        chosen_.push_back(index);
      }
    }
    if (!chosen_.empty() && cores == 1) pushes_.clear();
    if (method_ == Method::vector_pcs && !pushes_.empty()) {
      const std::size_t limit =
          chosen_.empty() ? cores * full_width(cores) : (cores - 1) * hidden_width();
      pushes_.resize(std::min(pushes_.size(), limit));
    }
  }

  /// The widest vector of pushes that takes no longer than the turn's multiplication (Algorithm 3,
  /// line 16).
  [[nodiscard]] std::size_t hidden_width() const {
    const Cost budget = durations_->of(*graph_, chosen_);
    const WidthMix& mix = durations_->mix((*graph_)[pushes_[0]].task.step);
    std::size_t width = 1;
    while (width < pushes_.size() && mix.cost(width + 1) <= budget) ++width;
    return width;
  }

  /// The largest power of two that every core can fill with pushes (Algorithm 3, lines 21 to 24).
  [[nodiscard]] std::size_t full_width(std::size_t cores) const {
    const StepCosts& costs = durations_->costs((*graph_)[pushes_[0]].task.step);
    std::size_t width = StepCosts::max_width;
    while (width > 1 && (width * cores > pushes_.size() || costs.evaluation.at(width - 1) == 0)) {
      width /= 2;
    }
    return width;
  }

  void place(std::size_t core, std::span<const std::size_t> job) {
    length_ = std::max(length_, durations_->of(*graph_, job));
    output_(core, job);
  }

  const TaskGraph* graph_;
  const Durations* durations_;
  ReadyList ready_;
  Method method_;
  Output output_;
  std::vector<std::size_t> chosen_;
  std::vector<std::size_t> pushes_;
  Cost length_ = 0;
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
