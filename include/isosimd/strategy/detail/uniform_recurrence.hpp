/// \file
/// The dynamic program for chains whose steps all have one degree.
#pragma once

#include <isosimd/strategy/costs.hpp>

#include <cstddef>
#include <vector>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The modified PCP recurrence (Phalakarn, Suppakitpaisarn, Rodríguez-Henríquez and Hasan, 4.1):
///
///   C(1, r) = 0,  C(e, r) = min over i of C(i, r + 1) + C(e - i, r) + mul(e - i) + push(r + 1),
///
/// for e steps while r points wait. Since push never decreases, C is convex in e, so the best i
/// grows by 0 or 1 with e. Entries are made on demand, which takes a few times e operations in all.
class UniformRecurrence {
 public:
  constexpr UniformRecurrence(std::size_t steps, const StepCosts& costs, ChainOptions options)
      : costs_(costs), options_(options), mix_(costs, steps + options.passengers), rows_(steps) {}

  /// The least cost of `steps` steps when the first `split` of them come first.
  constexpr Cost cost_with(std::size_t split, std::size_t steps, std::size_t waiting) {
    const std::size_t rest = steps - split;
    return best(split, waiting + 1).cost + best(rest, waiting).cost + costs_.setup +
           rest * costs_.multiplication +
           mix_.cost(waiting + 1 + options_.passengers, options_.cores);
  }

  struct Entry {
    Cost cost = 0;
    /// The smallest of the optimal splits, which are consecutive.
    std::size_t split = 0;
  };

  constexpr Entry best(std::size_t steps, std::size_t waiting) {
    std::vector<Entry>& row = rows_[waiting];
    if (row.empty()) row.emplace_back();
    while (row.size() < steps) {
      const std::size_t size = row.size() + 1;
      const std::size_t kept = row.back().split;
      Entry entry{cost_with(kept + 1, size, waiting), kept + 1};
      if (kept > 0) {
        const Cost cost = cost_with(kept, size, waiting);
        if (cost <= entry.cost) entry = {cost, kept};
      }
      row.push_back(entry);
    }
    return row[steps - 1];
  }

 private:
  StepCosts costs_;
  ChainOptions options_;
  WidthMix mix_;
  std::vector<std::vector<Entry>> rows_;
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
