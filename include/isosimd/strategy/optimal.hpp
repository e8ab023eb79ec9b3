/// \file
/// Optimal strategies for l^e-isogenies, on one core or several, over scalars or vectors.
#pragma once

#include <isosimd/core/detail/config.hpp>
#include <isosimd/strategy/costs.hpp>
#include <isosimd/strategy/detail/uniform_recurrence.hpp>
#include <isosimd/strategy/strategy.hpp>

#include <cstddef>

namespace isosimd::inline ISOSIMD_TARGET {

/// The strategy of least `strategy_cost` for `steps` steps of one degree. It takes microseconds.
/// With one evaluation width, this is De Feo, Jao and Plût's strategy on one core, and Hutchinson
/// and Karabina's PCP strategy on several. With more widths it is the modified PCP strategy.
constexpr Strategy optimal_strategy(detail::Count steps, const StepCosts& costs,
                                    ChainOptions options = {}) {
  detail::UniformRecurrence recurrence(steps, costs, options);
  return {steps, [&](StepRange range, std::size_t waiting) {
            return recurrence.best(range.size(), waiting).split;
          }};
}

}  // namespace isosimd::inline ISOSIMD_TARGET
