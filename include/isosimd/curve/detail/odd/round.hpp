/// \file
/// One round of CSIDH or CTIDH: the isogenies whose kernels come from one pair of sampled points.
#pragma once

#include <isosimd/core/detail/indexed_work.hpp>
#include <isosimd/curve/detail/chain_driver.hpp>
#include <isosimd/curve/detail/odd/elligator.hpp>
#include <isosimd/curve/detail/odd/even_part.hpp>
#include <isosimd/curve/detail/odd/isogeny.hpp>
#include <isosimd/curve/detail/odd/multiplier.hpp>
#include <isosimd/curve/detail/odd/round_plan.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <utility>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// What to do with a step's kernel point.
template <std::size_t Lanes>
struct Decision {
  bool computes = false;  ///< public: whether the isogeny formulas run at all
  Mask<Lanes> applies;    ///< secret: the lanes that keep their result
  /// Public: every lane whose kernel point is not the identity keeps the result. The isogeny then
  /// removes its prime from the order of the waiting points.
  bool dummy_free = false;
};

/// A round samples one point on each side: on the curve and on its twist. A step needs its prime
/// only in the order of the point on its own side, so sampling removes it from the other, which is
/// chosen by mask. From then on, removing that prime from both points takes one multiplication, not
/// two.
///
/// The sequence of operations depends on the candidate lists and the public decisions alone. The
/// object is scratch, and belongs on the heap.
template <Field F>
class Round {
 public:
  using Steps = std::span<const Step<F::lanes>>;

  RoundPlan<F> plan;
  bool expects_dummies = true;  ///< whether the plan should allow for dummy isogenies

  /// Takes the scratch for rounds of up to `most_steps` steps, whose degrees are at most `largest`.
  void allocate(Arena& arena, std::size_t most_steps, std::size_t largest) {
    const std::size_t depth = std::min(most_steps, RoundPlan<F>::most_slots);
    plan.allocate(arena, most_steps);
    arena.take(room_, depth);
    isogeny_.allocate(arena, IsogenyLimits::of(2 * depth, largest, pairs_at_once<F>));
  }

  /// Takes the steps, with the two points that Elligator makes from u. Their candidate lists are
  /// disjoint parts of `primes`, in ascending order. For each step, decide(step, finite) returns
  /// the `Decision`, given the mask of the lanes whose kernel point is not the identity.
  template <class Decide>
  void run(Curve<F>& curve, const F& u, std::span<const SmallPrime> primes, Steps steps,
           Decide decide) {
    follow_plan(curve, u, primes, steps, [&](std::size_t step) {
      take(steps[step], decide(step, ~is_zero(current_.points[0].z)), curve);
    });
  }

 private:
  /// A point on the curve and one on its twist. If only one step is left for them, only the point
  /// on that step's side is kept.
  struct Sides {
    std::array<Point<F>, 2> points;
    typename F::Mask swapped;  ///< the lanes in which points[0] lies on the twist
    bool both;

    /// Moves the point on the given side to points[0], in constant time, and returns its address.
    Point<F>* on_side(const typename F::Mask& twist) {
      if (both) conditional_swap(std::exchange(swapped, twist) ^ twist, points[0], points[1]);
      return points.data();
    }

    void keep_only_for(StepRange range, Steps steps) {
      if (range.size() > 1) return;
      on_side(steps[range.first].negative);
      both = false;
    }
  };

  /// Calls take_step(step) whenever the current point is that step's kernel point. The callback's
  /// type is erased, so that all key spaces over one field share this code.
  ISOSIMD_NOINLINE void follow_plan(Curve<F>& curve, const F& u, std::span<const SmallPrime> primes,
                                    Steps steps, IndexedWork take_step) {
    plan.make(steps, expects_dummies);
    sample(curve, u, primes, steps);

    std::size_t ends[RoundPlan<F>::most_slots];
    TreeWalk walk(
        steps.size(),
        [&](StepRange range, std::size_t waiting) { return plan.split(range, waiting); }, &ends[0]);
    waiting_ = PointStack<Sides>(room_);
    drive_chain(
        walk, steps.size(), current_, waiting_,
        [&](StepRange early, StepRange late) { split(early, late, steps, curve); }, take_step);
  }

  /// Samples the current points. The order of each divides the product of the primes that were
  /// picked for its side.
  ISOSIMD_NOINLINE void sample(const Curve<F>& curve, const F& u,
                               std::span<const SmallPrime> primes, Steps steps) {
    Sides& sides = current_;
    elligator(sides.points, curve, u);
    sides.swapped = {};
    sides.both = true;
    sides.keep_only_for({0, steps.size()}, steps);
    const auto points = all_points({&sides, 1});
    clear_even_part(points, curve);

    multiplier_.multiply_by_all(points, curve, [&](auto times) {
      const SmallPrime* next = primes.data();
      const auto clear_up_to = [&](const SmallPrime* end) {
        for (; next < end; ++next) times(Degree<F::lanes>::first_of({next, 1}));
      };
      for (const auto& [degree, negative] : steps) {
        clear_up_to(degree.candidates.data());
        for (std::size_t i = 0; i + 1 < degree.candidates.size(); ++i) times(degree.unpicked(i));
        next += degree.candidates.size();
      }
      clear_up_to(primes.data() + primes.size());
    });
    for (const auto& [degree, negative] : steps) {
      if (sides.both) multiplier_.multiply(std::array{sides.on_side(~negative)}, degree, curve);
    }
  }

  /// The copy on top of the stack waits for the late steps. The current points lose those steps'
  /// primes, and so serve the early ones.
  ISOSIMD_NOINLINE void split(StepRange early, StepRange late, Steps steps, const Curve<F>& curve) {
    current_.keep_only_for(early, steps);
    waiting_.points().back().keep_only_for(late, steps);
    for (const auto& [degree, negative] : steps.subspan(late.first, late.size()))
      multiplier_.multiply(std::array{current_.on_side(negative)}, degree, curve);
  }

  /// Takes the step whose kernel the current point generates. If the isogeny may have been a dummy,
  /// the waiting points may still have its prime in their order, so they are multiplied by it.
  ISOSIMD_NOINLINE void take(const Step<F::lanes>& step, const Decision<F::lanes>& decision,
                             Curve<F>& curve) {
    const std::span<Sides> waiting = waiting_.points();
    if (decision.computes) {
      isogeny_.apply(curve, all_points(waiting), current_.points[0], step.degree, decision.applies);
      if (decision.dummy_free) return;
    }
    for (std::size_t i = 0; i < waiting.size(); ++i) chosen_[i] = waiting[i].on_side(step.negative);
    multiplier_.multiply({chosen_, waiting.size()}, step.degree, curve);
  }

  /// The addresses of the points in `list`. They last until the next call.
  std::span<Point<F>* const> all_points(std::span<Sides> list) {
    std::size_t size = 0;
    for (Sides& sides : list) {
      chosen_[size++] = &sides.points[0];
      if (sides.both) chosen_[size++] = &sides.points[1];
    }
    return {chosen_, size};
  }

  Sides current_{};
  Sides* room_ = nullptr;
  PointStack<Sides> waiting_;
  Point<F>* chosen_[2 * RoundPlan<F>::most_slots]{};
  PrimeMultiplier<F> multiplier_;
  OddIsogeny<F> isogeny_;
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
