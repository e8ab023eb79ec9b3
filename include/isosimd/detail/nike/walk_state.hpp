/// \file
/// What a group action carries from round to round, in each lane.
#pragma once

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
template <Field F, class Observer>
class WalkState {
 public:
  using Primes = SmallPrimes<typename F::Prime>;

  /// A round has up to `most_steps` steps, on primes up to number `last_prime`. `phase` tells apart
  /// the walks of one item, so that each has its own random stream.
  WalkState(std::size_t most_steps, std::size_t last_prime, const Seed& seed, Group group,
            std::uint64_t phase)
      : random(seed, [&](std::size_t lane) { return 2 * group.item(lane) + phase; }),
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

  Curve<F> curve;
  std::array<std::array<std::uint8_t, Primes::count>, F::lanes> exponents{};  ///< still to apply
  LaneRandom<F::lanes> random;
  Round<F> round;
  Step<F::lanes>* steps = nullptr;
  std::size_t* indices = nullptr;
  std::size_t step_count = 0;

 private:
  Arrays arrays_;
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
