/// \file
/// One round of CSIDH or CTIDH: the isogenies that one pair of sampled points can serve.
#pragma once

#include <isosimd/detail/odd/elligator.hpp>
#include <isosimd/detail/odd/even_part.hpp>
#include <isosimd/detail/odd/isogeny.hpp>
#include <isosimd/detail/odd/multiplier.hpp>
#include <isosimd/detail/odd/round_plan.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <utility>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// What to do with a step's kernel point.
template <std::size_t Lanes>
struct Verdict {
  bool computes = false;  ///< public: whether the isogeny formulas run at all
  Mask<Lanes> applies;    ///< secret: the lanes that keep their result
  /// Public: every lane with a finite kernel does. The isogeny then clears its prime from the
  /// waiting points.
  bool dummy_free = false;
};

/// A step needs its prime only in the point of its own side, so sampling clears it from the other,
/// chosen by mask. From then on one multiplication, not two, clears it from a pair of points.
///
/// The sequence of operations depends on the candidate lists and the public verdicts alone.
/// The object is scratch, and belongs on the heap.
template <Field F>
class Round {
 public:
  using Steps = std::span<const Step<F::lanes>>;

  RoundPlan<F> plan;
  bool expects_dummies = true;  ///< for the plan

  /// For rounds of up to `most_steps` steps, none of a degree above `largest`.
  void carve(Carver& carver, std::size_t most_steps, std::size_t largest) {
    const std::size_t depth = std::min(most_steps, RoundPlan<F>::most_slots);
    plan.carve(carver, most_steps);
    carver.take(stack_, depth);
    isogeny_.carve(carver, {.targets = 2 * depth, .babies = VeluPlan::most_babies(largest)});
  }

  /// Takes the steps, whose candidates are disjoint ascending parts of `primes`, with the points
  /// that Elligator makes of u. `decide(step, finite)` gives the verdict once the step's kernel
  /// point is known to be finite or not.
  template <class Decide>
  void run(Curve<F>& curve, const F& u, std::span<const SmallPrime> primes, Steps steps,
           Decide decide) {
    plan.make(steps, expects_dummies);
    sample(curve, u, primes, steps);

    std::size_t next = 0;
    Verdict<F::lanes> verdict;
    std::size_t ends[RoundPlan<F>::most_slots];
    walk_splits(
        steps.size(), ends,
        [&](StepRange range, std::size_t waiting) { return plan.split(range, waiting); },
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
    typename F::Mask swapped;  ///< the lanes in which points[0] lies on the twist
    bool both;

    /// The point on the given side, or the only one.
    Point<F>* facing(const typename F::Mask& twist) {
      if (both) conditional_swap(std::exchange(swapped, twist) ^ twist, points[0], points[1]);
      return points.data();
    }

    void narrow_to(StepRange range, Steps steps) {
      if (range.size() > 1) return;
      facing(steps[range.first].negative);
      both = false;
    }
  };

  /// Leaves in the first slot points whose orders divide the product of their own side's picks.
  ISOSIMD_NOINLINE void sample(const Curve<F>& curve, const F& u,
                               std::span<const SmallPrime> primes, Steps steps) {
    Sides& sides = stack_[0];
    elligator(sides.points, curve, u);
    sides.swapped = {};
    sides.both = true;
    sides.narrow_to({0, steps.size()}, steps);
    const auto points = all_points(1);
    clear_even_part(points, curve);

    const SmallPrime* cleared = primes.data();
    for (const auto& [degree, negative] : steps) {
      multiplier_.multiply(points, {cleared, degree.candidates.data()}, curve);
      for (std::size_t i = 0; i + 1 < degree.candidates.size(); ++i) {
        multiplier_.multiply(points, degree.unpicked(i), curve);
      }
      if (sides.both) multiplier_.multiply(std::array{sides.facing(~negative)}, degree, curve);
      cleared = degree.candidates.data() + degree.candidates.size();
    }
    multiplier_.multiply(points, {cleared, primes.data() + primes.size()}, curve);
  }

  /// The slot waits for the late steps, and the next one gets points for the early steps.
  ISOSIMD_NOINLINE void split(std::size_t slot, StepRange early, StepRange late, Steps steps,
                              const Curve<F>& curve) {
    Sides& copy = stack_[slot + 1];
    copy = stack_[slot];
    copy.narrow_to(early, steps);
    stack_[slot].narrow_to(late, steps);
    for (const auto& [degree, negative] : steps.subspan(late.first, late.size()))
      multiplier_.multiply(std::array{copy.facing(negative)}, degree, curve);
  }

  /// The kernel point lies just above the waiting slots. They are multiplied after the isogeny,
  /// since it may have been a dummy.
  ISOSIMD_NOINLINE void take(const Step<F::lanes>& step, const Verdict<F::lanes>& verdict,
                             std::size_t waiting, Curve<F>& curve) {
    if (verdict.computes) {
      isogeny_.apply(curve, all_points(waiting), stack_[waiting].points[0], step.degree,
                     verdict.applies);
      if (verdict.dummy_free) return;
    }
    for (std::size_t i = 0; i < waiting; ++i) chosen_[i] = stack_[i].facing(step.negative);
    multiplier_.multiply({chosen_, waiting}, step.degree, curve);
  }

  /// Those of the first `count` slots.
  std::span<Point<F>* const> all_points(std::size_t count) {
    std::size_t size = 0;
    for (Sides* sides = stack_; sides < stack_ + count; ++sides) {
      chosen_[size++] = &sides->points[0];
      if (sides->both) chosen_[size++] = &sides->points[1];
    }
    return {chosen_, size};
  }

  Sides* stack_ = nullptr;
  Point<F>* chosen_[2 * RoundPlan<F>::most_slots]{};
  Multiplier<F> multiplier_;
  OddIsogeny<F> isogeny_;
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
