/// \file
/// The order in which a round multiplies its points, chosen anew for each round's steps.
#pragma once

#include <isosimd/detail/odd/isogeny.hpp>
#include <isosimd/detail/odd/multiplier.hpp>
#include <isosimd/strategy/mixed.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

namespace isosimd::inline ISOSIMD_TARGET::detail {

template <std::size_t Lanes>
struct Step {
  Degree<Lanes> degree;
  Mask<Lanes> negative;  ///< the kernel lies on the twist
};

enum class RoundStrategy : std::uint8_t {
  optimal,
  multiplicative,  ///< each kernel point comes straight from the sampled pair
};

/// What a step costs in a round, in the unit of `VeluCosts`.
struct OddStepCosts {
  Cost multiplication;  ///< of a lone point by its degree
  Cost clearing;        ///< the same for each of several points
  Cost isogeny;         ///< without any point
  Cost evaluation;      ///< for each point that goes through it

  template <Field F>
  static OddStepCosts of(const Degree<F::lanes>& degree, const VeluCosts& costs) {
    const auto isogeny = [&](std::size_t targets) {
      const VeluPlan plan = VeluPlan::cheapest(degree.candidates, targets, costs);
      return static_cast<Cost>(plan.cost(degree.candidates, targets, costs));
    };
    const auto multiplication = [&](std::size_t points) {
      return static_cast<Cost>(costs.point_step * Multiplier<F>::steps(degree, points)) / points;
    };
    const Cost with_one = isogeny(1);
    const Cost evaluation = (isogeny(3) - with_one) / 2;
    // The new curve takes two squares and two products for each bit of the degree.
    const Cost powers = 350 * static_cast<Cost>(bit_length_vartime(degree.candidates.back().value));
    return {multiplication(1), multiplication(2), with_one - evaluation + powers, evaluation};
  }
};

template <Field F>
class RoundPlan {
 public:
  /// The pairs of points that wait, and the one at hand. The named sets' strategies stay below it;
  /// one that would not is multiplicative from there on.
  static constexpr std::size_t most_slots = 12;

  RoundStrategy strategy = RoundStrategy::optimal;

  void carve(Carver& carver, std::size_t most_steps) {
    most_steps_ = most_steps;
    carver.take(before_, most_steps + 1);
    carver.take(entries_, RangeTable::size_for(most_steps));
  }

  /// Without dummies, a step's isogeny clears its prime from the waiting points.
  ISOSIMD_NOINLINE void make(std::span<const Step<F::lanes>> steps, bool has_dummies) {
    if (strategy == RoundStrategy::multiplicative) return;
    solve(steps.size(), has_dummies, [&](std::size_t i) {
      return OddStepCosts::of<F>(steps[i].degree, OddIsogeny<F>::costs);
    });
  }

  /// The same for steps that cost costs_of(i). Gives the cost of the points' way to their steps.
  template <class CostsOf>
  Cost solve(std::size_t steps, bool has_dummies, CostsOf costs_of) {
    for (std::size_t i = 0; i < steps; ++i) {
      const OddStepCosts step = costs_of(i);
      const Cost clearing = has_dummies ? step.clearing : 0;
      before_[i + 1] = {before_[i].multiplication + step.multiplication,
                        {before_[i].waiting[0] + clearing + step.evaluation,
                         before_[i].waiting[1] + clearing + 2 * step.evaluation}};
    }
    RangeTable table(entries_, most_steps_);
    table.solve(steps, steps, table, [&](StepRange early, StepRange late) {
      const bool pair = late.size() > 1;
      return before_[late.last].multiplication - before_[late.first].multiplication +
             before_[early.last].waiting[pair] - before_[early.first].waiting[pair];
    });
    return table.at({0, steps}).cost;
  }

  /// How many steps of `range` come first, while `waiting` slots wait.
  [[nodiscard]] std::size_t split(StepRange range, std::size_t waiting) const {
    if (strategy == RoundStrategy::multiplicative || waiting + 2 == most_slots) return 1;
    return RangeTable(entries_, most_steps_).at(range).split;
  }

 private:
  /// Summed over the steps before one.
  struct Costs {
    Cost multiplication;
    Cost waiting[2];  ///< what a step costs a waiting point, and a waiting pair
  };

  std::size_t most_steps_ = 0;
  Costs* before_ = nullptr;
  RangeTable::Entry* entries_ = nullptr;
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
