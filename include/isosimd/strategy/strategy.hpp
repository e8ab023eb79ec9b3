/// \file
/// The order in which a chain of isogenies finds its kernel points, and its walk on one core.
#pragma once

#include <isosimd/core/detail/config.hpp>
#include <isosimd/core/detail/integer/count.hpp>
#include <isosimd/strategy/detail/tree_walk.hpp>
#include <isosimd/strategy/step_range.hpp>

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

namespace isosimd::inline ISOSIMD_TARGET {

/// A binary tree over the steps of a chain (De Feo, Jao and Plût, 2014). A node holds the point
/// that generates the kernel of a range of steps, and splits the range in two. A copy of the point
/// is multiplied by the degrees of the later steps, and so generates the kernel of the earlier
/// ones. The original waits, and is pushed through the earlier steps.
class Strategy {
 public:
  /// The strategy for no steps.
  constexpr Strategy() = default;

  /// Builds the tree from the root. `choose(range, waiting)` says how many steps of `range` come
  /// first, while `waiting` other points wait; its answer is clamped to [1, range.size() - 1].
  template <class Choose>
  constexpr Strategy(detail::Count steps, Choose choose) : steps_(steps) {
    splits_.reserve(steps);
    const auto split = [&](StepRange range, std::size_t waiting) {
      return splits_.emplace_back(
          std::clamp<std::size_t>(choose(range, waiting), 1, range.size() - 1));
    };
    detail::TreeWalk(steps, split, detail::room_for_ends(steps))
        .advance(
            steps, [](std::size_t, StepRange, StepRange) {},
            [&](std::size_t slot, std::size_t) { depth_ = std::max(depth_, slot + 1); });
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
  detail::tree_walk_of(strategy).advance(
      strategy.steps(), [&](std::size_t slot, StepRange, StepRange late) { multiply(slot, late); },
      [&](std::size_t slot, std::size_t step) {
        make_isogeny(slot, step);
        push(slot, step);
      });
  return strategy.depth();
}

}  // namespace isosimd::inline ISOSIMD_TARGET
