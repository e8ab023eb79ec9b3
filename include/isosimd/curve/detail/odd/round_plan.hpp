/// \file
/// The strategy of a round, which is computed anew for each round's steps.
#pragma once

#include <isosimd/curve/detail/odd/isogeny.hpp>
#include <isosimd/curve/detail/odd/multiplier.hpp>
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
  Cost multiplication;  ///< of a single point by the step's degree
  Cost clearing;        ///< the same for each point, when there are several
  Cost isogeny;         ///< of the isogeny when no point is pushed
  Cost evaluation;      ///< for each point that is pushed

  template <Field F>
  static OddStepCosts of(const Degree<F::lanes>& degree, const VeluCosts& costs) {
    const auto isogeny = [&](std::size_t pushed) {
      const VeluPlan plan = VeluPlan::cheapest(degree.candidates, pushed, costs);
      return static_cast<Cost>(plan.cost(degree.candidates, pushed, costs));
    };
    const auto multiplication = [&](std::size_t points) {
      return static_cast<Cost>(costs.point_step * PrimeMultiplier<F>::steps(degree, points)) /
             points;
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
  /// The most pairs of points that a round holds at once, the current one included. The strategies
  /// of the named parameter sets need fewer. A strategy that reaches the limit continues as a
  /// multiplicative one.
  static constexpr std::size_t most_slots = 12;

  RoundStrategy strategy = RoundStrategy::optimal;

  void allocate(Arena& arena, std::size_t most_steps) {
    most_steps_ = most_steps;
    arena.take(before_, most_steps + 1);
    arena.take(entries_, RangeTable::size_for(most_steps));
  }

  /// Finds the optimal strategy for these steps. Without dummies, each isogeny removes its prime
  /// from the waiting points, which then need no multiplication.
  ISOSIMD_NOINLINE void make(std::span<const Step<F::lanes>> steps, bool has_dummies) {
    if (strategy == RoundStrategy::multiplicative) return;
    solve(steps.size(), has_dummies, [&](std::size_t i) {
      return OddStepCosts::of<F>(steps[i].degree, OddIsogeny<F>::costs);
    });
  }

  /// The same, where step i costs costs_of(i). Returns the cost of all multiplications and pushes.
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

  /// How many steps of `range` come first, when `waiting` pairs of points are on the stack.
  [[nodiscard]] std::size_t split(StepRange range, std::size_t waiting) const {
    if (strategy == RoundStrategy::multiplicative || waiting + 2 == most_slots) return 1;
    return RangeTable(entries_, most_steps_).at(range).split;
  }

 private:
  /// Prefix sums: entry i adds up the costs of the steps before step i.
  struct Costs {
    Cost multiplication;
    Cost waiting[2];  ///< what a step costs a waiting point, and a waiting pair
  };

  std::size_t most_steps_ = 0;
  Costs* before_ = nullptr;
  RangeTable::Entry* entries_ = nullptr;
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
