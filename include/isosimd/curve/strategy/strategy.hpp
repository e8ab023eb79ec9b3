/// \file
/// The order in which a chain of isogenies finds its kernel points, and its walk on one core.
#pragma once

#include <algorithm>
#include <cstddef>
#include <isosimd/core/config.hpp>
#include <span>
#include <vector>

namespace isosimd::inline ISOSIMD_TARGET {

/// The steps `first` to `last - 1` of a chain, and so a point whose order is their degrees'
/// product.
struct StepRange {
  std::size_t first = 0;
  std::size_t last = 0;

  [[nodiscard]] constexpr std::size_t size() const { return last - first; }
  friend constexpr bool operator==(StepRange, StepRange) = default;
};

/// A binary tree over the steps of a chain (De Feo, Jao and Plût, 2014). A node holds a point for a
/// range of steps. It multiplies a copy by the degrees of the later steps, which leaves a point for
/// the earlier ones, and meanwhile the original waits and is pushed through their isogenies.
class Strategy {
 public:
  /// The strategy for no steps.
  constexpr Strategy() = default;

  /// Builds the tree from the root. `choose(range, waiting)` says how many steps of `range` come
  /// first, while `waiting` other points wait; its answer is clamped to [1, range.size() - 1].
  template <class Choose>
  constexpr Strategy(std::size_t steps, Choose choose) : steps_(steps) {
    splits_.reserve(steps);
    std::vector<std::size_t> ends{steps};
    for (std::size_t step = 0; step < steps; ++step) {
      while (ends.back() > step + 1) {
        const StepRange range{step, ends.back()};
        splits_.push_back(
            std::clamp<std::size_t>(choose(range, ends.size() - 1), 1, range.size() - 1));
        ends.push_back(step + splits_.back());
      }
      depth_ = std::max(depth_, ends.size());
      ends.pop_back();
    }
  }

  [[nodiscard]] constexpr std::size_t steps() const { return steps_; }
  /// The most points that a walk holds at once, the kernel point included.
  [[nodiscard]] constexpr std::size_t depth() const { return depth_; }
  /// For each inner node in pre-order, how many of its steps come first.
  [[nodiscard]] constexpr std::span<const std::size_t> splits() const { return splits_; }

  friend constexpr bool operator==(const Strategy&, const Strategy&) = default;

 private:
  std::size_t steps_ = 0;
  std::size_t depth_ = 0;
  std::vector<std::size_t> splits_;
};

/// Runs a strategy on a stack of `strategy.depth()` points that the caller owns. Slot 0 starts as
/// the generator of the whole kernel. Returns the number of slots used.
///
/// - `multiply(slot, range)`: set `slot + 1` to `slot` times the degrees of the steps in `range`.
/// - `make_isogeny(slot, step)`: `slot` generates the kernel of `step`; move to the next curve.
/// - `push(count, step)`: map slots 0 to `count - 1` through that isogeny. It is called at every
///   step, with 0 at the last, so that the caller can push points of its own along.
template <class Multiply, class MakeIsogeny, class Push>
constexpr std::size_t walk(const Strategy& strategy, Multiply multiply, MakeIsogeny make_isogeny,
                           Push push) {
  std::vector<std::size_t> ends(strategy.depth() + 1, strategy.steps());
  auto split = strategy.splits().begin();
  std::size_t top = 0;
  for (std::size_t step = 0; step < strategy.steps(); ++step, --top) {
    for (; ends[top] > step + 1; ++top) {
      ends[top + 1] = step + *split++;
      multiply(top, StepRange{ends[top + 1], ends[top]});
    }
    make_isogeny(top, step);
    push(top, step);
  }
  return strategy.depth();
}

}  // namespace isosimd::inline ISOSIMD_TARGET
