/// \file
/// What a group action carries from round to round, in each lane.
#pragma once

#include <isosimd/curve/detail/odd/round.hpp>
#include <isosimd/protocol/detail/batch.hpp>
#include <isosimd/protocol/detail/nike/coefficient.hpp>
#include <isosimd/protocol/detail/nike/exponents.hpp>
#include <isosimd/protocol/detail/nike/sampling.hpp>

#include <array>
#include <bitset>
#include <cstddef>
#include <cstdint>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The default `Observer`, which does nothing. Tests pass their own, to watch the steps of an
/// action.
struct Unobserved {
  static constexpr RoundStrategy strategy = RoundStrategy::optimal;

  /// Called for each step, before its isogeny. `index` is its prime or prime batch, and `advances`
  /// has the lanes in which it counts, which are public.
  template <std::size_t Lanes>
  static void step(std::size_t /*index*/, const Mask<Lanes>& /*finite*/,
                   const std::bitset<Lanes>& /*advances*/, const Decision<Lanes>& /*decision*/) {}
};

/// The whole workspace of an action: this object, and one block for its arrays. No round allocates.
template <Field F, class Observer, class Exponent = std::uint8_t>
class WalkState {
 public:
  using Primes = SmallPrimes<typename F::Prime>;

  /// A round has at most `most_steps` steps, on the primes up to index `last_prime`. `phase` is 0
  /// for an item's first walk and 1 for the single call that finishes it, so each has its own
  /// random stream.
  WalkState(std::size_t most_steps, std::size_t last_prime, const Seed& seed, Group group,
            std::uint64_t phase)
      : random(seed, [&](std::size_t lane) { return 2 * group.item(lane) + phase; }),
        seed_(seed),
        group_(group),
        arrays_([&](Arena& arena) {
          arena.take(steps, most_steps);
          arena.take(indices, most_steps);
          round.allocate(arena, most_steps, Primes::all()[last_prime].value);
        }) {
    round.plan.strategy = Observer::strategy;
  }

  /// Adds a step on the prime or batch `index` to the next round.
  void add_step(std::size_t index, const Step<F::lanes>& step) {
    indices[step_count] = index;
    steps[step_count++] = step;
  }

  /// Runs the listed steps with fresh random points. See `Round::run`.
  template <class Decide>
  void run_round(Decide decide) {
    round.run(curve, random.template element<F>(), Primes::all(), {steps, step_count}, decide);
    step_count = 0;
  }

  /// Whether so few items are unfinished that single calls would finish them sooner.
  template <class IsBusy>
  [[nodiscard]] bool is_mostly_idle(IsBusy is_busy) const {
    std::size_t busy = 0;
    for (std::size_t lane = 0; lane < group_.size; ++lane) busy += is_busy(lane) ? 1U : 0U;
    return busy < fewest_items<F>;
  }

  /// Finishes each item for which is_busy(lane) holds in a one-lane walk of type `Tail`. The
  /// callback finish(tail, lane) runs that walk.
  template <class Tail, class IsBusy, class Finish>
  ISOSIMD_NOINLINE void finish_in_single_calls(IsBusy is_busy, Finish finish) {
    for (std::size_t lane = 0; lane < group_.size; ++lane) {
      if (!is_busy(lane)) continue;
      Workspace<Tail> tail(seed_, Group{group_.item(lane), 1}, 1U);
      tail->exponents[0] = exponents[lane];
      copy_curve(tail->curve, 0, curve, lane);
      finish(*tail, lane);
      copy_curve(curve, lane, tail->curve, 0);
    }
  }

  Curve<F> curve;
  std::array<std::array<Exponent, Primes::count>, F::lanes> exponents{};  ///< still to apply
  LaneRandom<F::lanes> random;
  Round<F> round;
  Step<F::lanes>* steps = nullptr;
  std::size_t* indices = nullptr;
  std::size_t step_count = 0;

 private:
  template <class To, class From>
  ISOSIMD_NOINLINE static void copy_curve(Curve<To>& to, std::size_t to_lane,
                                          const Curve<From>& from, std::size_t from_lane) {
    to.a24.set_lane(to_lane, To::broadcast(from.a24, from_lane));
    to.c24.set_lane(to_lane, To::broadcast(from.c24, from_lane));
  }

  const Seed& seed_;
  Group group_;
  Arrays arrays_;
};

// These conversions are not inlined, so that their temporaries do not add to the stack that a walk
// needs. All walks over one field share them.

template <Field F>
ISOSIMD_NOINLINE void import_curve(Curve<F>& curve,
                                   const std::array<typename F::Bytes, F::lanes>& coefficients) {
  curve = Curve<F>::from_coefficient(import_coefficients<F>(coefficients));
}

template <Field F>
ISOSIMD_NOINLINE void export_curve(std::array<typename F::Bytes, F::lanes>& coefficients,
                                   const Curve<F>& curve) {
  coefficients = export_coefficients(curve.coefficient());
}

/// Runs the walk from each lane's coefficient, and replaces that with the result. Both are in
/// `Format::montgomery`.
template <Field F, class Walk>
void walk_from(std::array<typename F::Bytes, F::lanes>& coefficients, Walk& walk) {
  import_curve(walk.curve, coefficients);
  walk.run();
  export_curve(coefficients, walk.curve);
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
