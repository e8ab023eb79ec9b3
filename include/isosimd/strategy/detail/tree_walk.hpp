/// \file
/// The depth-first traversal of a strategy's tree. It tracks ranges of steps, and holds no points.
#pragma once

#include <isosimd/strategy/step_range.hpp>

#include <cstddef>
#include <utility>
#include <vector>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// A traversal that can pause between steps. split(range, waiting) is called once for each inner
/// node, in pre-order, and says how many steps of `range` come first. `ends` has an entry for each
/// slot of the stack: the step after the last one that the slot's point serves.
template <class Split, class Ends>
class TreeWalk {
 public:
  constexpr TreeWalk(std::size_t steps, Split split, Ends ends)
      : split_(split), ends_(std::move(ends)) {
    ends_[0] = steps;
  }

  /// Goes through the next `count` steps. For each, it calls descend(slot, early, late) at every
  /// inner node on the way to the step's leaf, and then visit(slot, step).
  template <class Descend, class Visit>
  constexpr void advance(std::size_t count, Descend&& descend, Visit&& visit) {
    for (; count > 0; --count, ++step_, --top_) {
      for (; ends_[top_] > step_ + 1; ++top_) {
        const std::size_t cut = step_ + split_(StepRange{step_, ends_[top_]}, top_);
        ends_[top_ + 1] = cut;
        descend(top_, StepRange{step_, cut}, StepRange{cut, ends_[top_]});
      }
      visit(top_, step_);
    }
  }

 private:
  Split split_;
  Ends ends_;
  std::size_t step_ = 0;
  std::size_t top_ = 0;
};

/// `ends` for up to `depth` slots.
constexpr std::vector<std::size_t> room_for_ends(std::size_t depth) {
  std::vector<std::size_t> ends(depth + 1, 0);  // Clang needs the 0 to run this at compile time.
  return ends;
}

/// The traversal of a `Strategy`, which must outlive it.
template <class Stored>
constexpr auto tree_walk_of(const Stored& strategy) {
  const auto split = [next = strategy.splits().begin()](StepRange, std::size_t) mutable {
    return *next++;
  };
  return TreeWalk(strategy.steps(), split, room_for_ends(strategy.depth()));
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
