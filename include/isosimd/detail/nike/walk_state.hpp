/// \file
/// What a group action carries from round to round, in each lane.
#pragma once

#include <isosimd/detail/nike/coefficient.hpp>
#include <isosimd/detail/nike/exponents.hpp>
#include <isosimd/detail/nike/groups.hpp>
#include <isosimd/detail/nike/sampling.hpp>
#include <isosimd/detail/odd/round.hpp>

#include <array>
#include <bitset>
#include <cstddef>
#include <cstdint>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Tests watch an action through a type with these functions.
struct Unobserved {
  static constexpr RoundStrategy strategy = RoundStrategy::optimal;

  /// A step on the prime or batch `index`, before its isogeny. `advances` is the public outcome.
  template <std::size_t Lanes>
  static void step(std::size_t /*index*/, const Mask<Lanes>& /*finite*/,
                   const std::bitset<Lanes>& /*advances*/, const Verdict<Lanes>& /*verdict*/) {}
};

/// The whole workspace of an action: this object, and one block for its arrays. No round allocates.
template <Field F, class Observer, class Exponent = std::uint8_t>
class WalkState {
 public:
  using Primes = SmallPrimes<typename F::Prime>;

  /// A round has up to `most_steps` steps, on primes up to number `last_prime`. `phase` tells apart
  /// the walks of one item, so that each has its own random stream.
  WalkState(std::size_t most_steps, std::size_t last_prime, const Seed& seed, Group group,
            std::uint64_t phase)
      : random(seed, [&](std::size_t lane) { return 2 * group.item(lane) + phase; }),
        seed_(seed),
        group_(group),
        arrays_([&](Carver& carver) {
          carver.take(steps, most_steps);
          carver.take(indices, most_steps);
          round.carve(carver, most_steps, Primes::all()[last_prime].value);
        }) {
    round.plan.strategy = Observer::strategy;
  }

  /// Adds a step on the prime or batch `index` to the next round.
  void add_step(std::size_t index, const Step<F::lanes>& step) {
    indices[step_count] = index;
    steps[step_count++] = step;
  }

  /// Takes those steps with fresh points. See `Round::run`.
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

  /// Gives each item with is_busy(lane) to a walk of one lane, which finish(tail, lane) runs.
  template <class Tail, class IsBusy, class Finish>
  ISOSIMD_NOINLINE void finish_alone(IsBusy is_busy, Finish finish) {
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

/// Takes each lane's coefficient, in the Montgomery format, to the end of the walk. The conversions
/// are out of line, so that their temporaries do not add to the stack that the walk needs.
template <Field F, class Walk>
void walk_from(std::array<typename F::Bytes, F::lanes>& coefficients, Walk& walk) {
  [&]() ISOSIMD_NOINLINE {
    walk.curve = Curve<F>::from_coefficient(import_coefficients<F>(coefficients));
  }();
  walk.run();
  [&]() ISOSIMD_NOINLINE { coefficients = export_coefficients(walk.curve.coefficient()); }();
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
