/// \file
/// What a group action carries from round to round, in each lane.
#pragma once

#include <array>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <isosimd/curve/odd/round.hpp>
#include <isosimd/protocol/nike/exponents.hpp>
#include <isosimd/protocol/nike/groups.hpp>
#include <isosimd/protocol/nike/sampling.hpp>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Tests watch an action through a type with these functions.
struct Unobserved {
  static constexpr RoundStrategy strategy = RoundStrategy::optimal;

  /// A step on the prime or batch `index`, before its isogeny. `advances` is the public outcome.
  template <std::size_t Lanes>
  static void step(std::size_t /*index*/, const Mask<Lanes>& /*finite*/,
                   const std::bitset<Lanes>& /*advances*/, const Verdict<Lanes>& /*verdict*/) {}
};

template <Field F, class Observer>
struct WalkState {
  using Primes = SmallPrimes<typename F::Prime>;

  /// `phase` tells apart the walks of one item, so that each has its own random stream.
  WalkState(const Seed& seed, Group group, std::uint64_t phase = 0)
      : random(seed, [&](std::size_t lane) { return 2 * group.item(lane) + phase; }) {
    round.strategy = Observer::strategy;
  }

  /// Takes `steps` with fresh points. See `Round::run`.
  template <class Decide>
  void run_round(Decide decide) {
    round.run(curve, random.template element<F>(), Primes::all(), steps, decide);
  }

  Curve<F> curve;
  std::array<std::array<std::uint8_t, Primes::count>, F::lanes> exponents{};  ///< still to apply
  LaneRandom<F::lanes> random;
  SecretVector<Step<F::lanes>> steps;
  Round<F> round;
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
