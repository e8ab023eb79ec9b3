/// \file
/// One round of CSIDH or CTIDH: the isogenies that one pair of sampled points can serve.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <isosimd/curve/odd/elligator.hpp>
#include <isosimd/curve/odd/isogeny.hpp>
#include <isosimd/curve/odd/multiplier.hpp>
#include <isosimd/curve/strategy/mixed.hpp>
#include <span>
#include <vector>

namespace isosimd::inline ISOSIMD_TARGET::detail {

template <std::size_t Lanes>
struct Step {
  Degree<Lanes> degree;
  Mask<Lanes> negative;  ///< the kernel lies on the twist
};

/// What to do with a step's kernel point.
template <std::size_t Lanes>
struct Verdict {
  bool computes = false;  ///< public: whether the isogeny formulas run at all
  Mask<Lanes> applies;    ///< secret: the lanes that keep their result
  /// Public: every lane with a finite kernel applies, so the prime has left that side's points.
  bool clears_own_side = false;
};

/// How a round orders its multiplications.
enum class RoundStrategy : std::uint8_t {
  optimal,
  multiplicative,  ///< each kernel point comes straight from the sampled pair
};

/// The sequence of operations depends on the candidate lists and the public verdicts alone.
/// The object is scratch, and belongs on the heap.
template <Field F>
class Round {
 public:
  using Steps = std::span<const Step<F::lanes>>;

  RoundStrategy strategy = RoundStrategy::optimal;

  /// Takes the steps, whose candidates are disjoint ascending parts of `primes`, with the points
  /// that Elligator makes of u. `decide(step, finite)` gives the verdict once the step's kernel
  /// point is known to be finite or not.
  template <class Decide>
  void run(Curve<F>& curve, const F& u, std::span<const SmallPrime> primes, Steps steps,
           Decide decide) {
    const Strategy plan = plan_for(steps);
    make_room(stack_, plan.depth());
    sample(curve, u, primes, steps);

    std::size_t next = 0;
    Verdict<F::lanes> verdict;
    walk(
        plan,
        [&](std::size_t slot, StepRange late) {
          split(slot, {next, late.first}, late, steps, curve);
        },
        [&](std::size_t slot, std::size_t step) {
          verdict = decide(step, ~is_zero(stack_[slot].points[0].z));
        },
        [&](std::size_t waiting, std::size_t step) {
          take(steps[step], verdict, waiting, curve);
          ++next;
        });
  }

 private:
  /// A point on the curve and one on its twist; or, for one step, the point of that step's side.
  struct Sides {
    std::array<Point<F>, 2> points;
    std::size_t count = 2;

    std::span<Point<F>> active() { return {points.data(), count}; }

    void narrow_to(StepRange range, Steps steps) {
      if (range.size() > 1) return;
      conditional_assign(steps[range.first].negative, points[0], points[1]);
      count = 1;
    }
  };

  /// A waiting point is evaluated and then multiplied, since the isogeny may have been a dummy.
  ISOSIMD_NOINLINE Strategy plan_for(Steps steps) const {
    if (strategy == RoundStrategy::multiplicative) {
      return {steps.size(), [](StepRange, std::size_t) { return std::size_t{1}; }};
    }
    constexpr VeluCosts costs = OddIsogeny<F>::costs;
    std::array<std::vector<DegreeCosts>, 2> by_count;  // For one point, and for both sides.
    for (const auto& [degree, negative] : steps) {
      const auto isogeny = [&, &candidates = degree.candidates](std::size_t targets) {
        return VeluPlan::cheapest(candidates, targets, costs).cost(candidates, targets, costs);
      };
      const int evaluation = (isogeny(3) - isogeny(1)) / 2;
      for (const int count : {1, 2}) {
        const auto points = static_cast<std::size_t>(count);
        const int multiplication = costs.point_step * Multiplier<F>::steps(degree, points);
        by_count[points - 1].push_back({static_cast<Cost>(multiplication),
                                        static_cast<Cost>(multiplication + count * evaluation)});
      }
    }
    const auto sums = [&](Cost DegreeCosts::* member) {
      return std::array{RangeSums(by_count[0], member), RangeSums(by_count[1], member)};
    };
    const auto multiplications = sums(&DegreeCosts::multiplication);
    const auto evaluations = sums(&DegreeCosts::evaluation);
    return cheapest_strategy(steps.size(), [&](StepRange early, StepRange late) {
      return multiplications[early.size() > 1](late) + evaluations[late.size() > 1](early);
    });
  }

  /// Leaves in the first slot points whose orders divide the product of the picked primes.
  ISOSIMD_NOINLINE void sample(const Curve<F>& curve, const F& u,
                               std::span<const SmallPrime> primes, Steps steps) {
    Sides& sides = stack_[0];
    elligator(sides.points, curve, u);
    sides.count = 2;
    sides.narrow_to({0, steps.size()}, steps);
    for (Point<F>& point : sides.active()) point = doubled(doubled(point, curve), curve);

    const SmallPrime* cleared = primes.data();
    for (const auto& [degree, negative] : steps) {
      multiplier_.multiply(sides.active(), {cleared, degree.candidates.data()}, curve);
      for (std::size_t i = 0; i + 1 < degree.candidates.size(); ++i) {
        multiplier_.multiply(sides.active(), degree.unpicked(i), curve);
      }
      cleared = degree.candidates.data() + degree.candidates.size();
    }
    multiplier_.multiply(sides.active(), {cleared, primes.data() + primes.size()}, curve);
  }

  /// The slot waits for the late steps, and the next one gets points for the early steps.
  ISOSIMD_NOINLINE void split(std::size_t slot, StepRange early, StepRange late, Steps steps,
                              const Curve<F>& curve) {
    Sides& copy = stack_[slot + 1];
    copy = stack_[slot];
    copy.narrow_to(early, steps);
    stack_[slot].narrow_to(late, steps);
    for (const auto& step : steps.subspan(late.first, late.size()))
      multiplier_.multiply(copy.active(), step.degree, curve);
  }

  /// The kernel point lies just above the waiting slots.
  ISOSIMD_NOINLINE void take(const Step<F::lanes>& step, const Verdict<F::lanes>& verdict,
                             std::size_t waiting, Curve<F>& curve) {
    const std::span<Sides> slots(stack_.data(), waiting);
    if (verdict.computes) {
      targets_.clear();
      for (Sides& sides : slots) {
        for (Point<F>& point : sides.active()) targets_.push_back(&point);
      }
      isogeny_.apply(curve, targets_, stack_[waiting].points[0], step.degree, verdict.applies);
    }
    for (Sides& sides : slots) {
      if (verdict.clears_own_side && sides.count == 2) {
        conditional_swap(step.negative, sides.points[0], sides.points[1]);
        multiplier_.multiply(sides.active().last(1), step.degree, curve);
        conditional_swap(step.negative, sides.points[0], sides.points[1]);
      } else {
        multiplier_.multiply(sides.active(), step.degree, curve);
      }
    }
  }

  SecretVector<Sides> stack_;
  std::vector<Point<F>*> targets_;
  Multiplier<F> multiplier_;
  OddIsogeny<F> isogeny_;
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
