/// \file
/// The order in which a chain of isogenies finds its kernel points, and its walk on one core.
#pragma once

#include <isosimd/detail/core/config.hpp>

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

namespace isosimd::inline ISOSIMD_TARGET {

/// The steps `first` to `last - 1` of a chain, and so a point whose order is their degrees'
/// product.
struct StepRange {
  std::size_t first = 0;  ///< The first step.
  std::size_t last = 0;   ///< The step after the last.

  /// The number of steps.
  [[nodiscard]] constexpr std::size_t size() const { return last - first; }
  /// Compares every member.
  friend constexpr bool operator==(StepRange, StepRange) = default;
};

namespace detail {

/// As `walk`, on the tree whose splits split(range, waiting) gives in pre-order. `ends` has room
/// for one entry for each slot.
template <class Split, class Multiply, class MakeIsogeny, class Push>
constexpr void walk_splits(std::size_t steps, std::size_t* ends, Split split, Multiply&& multiply,
                           MakeIsogeny&& make_isogeny, Push&& push) {
  ends[0] = steps;
  for (std::size_t step = 0, top = 0; step < steps; ++step, --top) {
    for (; ends[top] > step + 1; ++top) {
      ends[top + 1] = step + split(StepRange{step, ends[top]}, top);
      multiply(top, StepRange{ends[top + 1], ends[top]});
    }
    make_isogeny(top, step);
    push(top, step);
  }
}

}  // namespace detail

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
    std::vector<std::size_t> ends(steps + 1,
                                  0);  // Without the 0, Clang cannot run it at compile time.
    detail::walk_splits(
        steps, ends.data(),
        [&](StepRange range, std::size_t waiting) {
          return splits_.emplace_back(
              std::clamp<std::size_t>(choose(range, waiting), 1, range.size() - 1));
        },
        [](std::size_t, StepRange) {},
        [&](std::size_t slot, std::size_t) { depth_ = std::max(depth_, slot + 1); },
        [](std::size_t, std::size_t) {});
  }

  /// The length of the chain.
  [[nodiscard]] constexpr std::size_t steps() const { return steps_; }
  /// The most points that a walk holds at once, the kernel point included.
  [[nodiscard]] constexpr std::size_t depth() const { return depth_; }
  /// For each inner node in pre-order, how many of its steps come first.
  [[nodiscard]] constexpr std::span<const std::size_t> splits() const { return splits_; }

  /// Compares every member.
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
  std::vector<std::size_t> ends(strategy.depth() + 1, 0);
  auto split = strategy.splits().begin();
  detail::walk_splits(
      strategy.steps(), ends.data(), [&](StepRange, std::size_t) { return *split++; }, multiply,
      make_isogeny, push);
  return strategy.depth();
}

}  // namespace isosimd::inline ISOSIMD_TARGET
