/// \file
/// The tables of the dynamic program for chains of mixed degrees.
#pragma once

#include <isosimd/strategy/costs.hpp>

#include <cstddef>
#include <vector>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The least cost and best split of every range of steps, in memory that the caller owns.
class RangeTable {
 public:
  struct Entry {
    Cost cost = 0;
    std::size_t split = 0;
  };

  static constexpr std::size_t size_for(std::size_t steps) { return (steps + 1) * (steps + 1); }

  /// `entries` must have room for `size_for(steps)`. The entries for ranges of one step must be
  /// zero, and are never written.
  constexpr RangeTable(Entry* entries, std::size_t steps) : side_(steps + 1), entries_(entries) {}

  /// Fills in every range of at most `longest` steps among the first `steps`, short ranges first.
  /// The cost of a range's earlier part is looked up in `earlier`, which may be this table.
  template <class NodeCost>
  constexpr void solve(std::size_t steps, std::size_t longest, const RangeTable& earlier,
                       NodeCost node_cost) {
    for (std::size_t size = 2; size <= longest; ++size) {
      for (std::size_t first = 0, last = size; last <= steps; ++first, ++last) {
        Entry best;
        for (std::size_t middle = first + 1; middle < last; ++middle) {
          const StepRange early{first, middle};
          const StepRange late{middle, last};
          const Cost total = earlier.at(early).cost + at(late).cost + node_cost(early, late);
          if (best.split == 0 || total < best.cost) best = {total, early.size()};
        }
        entries_[first * side_ + last] = best;
      }
    }
  }

  [[nodiscard]] constexpr const Entry& at(StepRange range) const {
    return entries_[range.first * side_ + range.last];
  }

 private:
  std::size_t side_;
  Entry* entries_;
};

/// Sums of one cost over ranges of steps.
class RangeSums {
 public:
  template <class Steps, class Member>
  constexpr RangeSums(const Steps& steps, Member member) : before_(steps.size() + 1) {
    for (std::size_t i = 0; i < steps.size(); ++i) before_[i + 1] = before_[i] + steps[i].*member;
  }
  constexpr Cost operator()(StepRange range) const {
    return before_[range.last] - before_[range.first];
  }

 private:
  std::vector<Cost> before_;
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
