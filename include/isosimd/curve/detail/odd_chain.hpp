/// \file
/// Isogenies of degree l^e for a public odd prime l, with the formulas that CSIDH and CTIDH use.
#pragma once

#include <isosimd/curve/detail/chain_driver.hpp>
#include <isosimd/curve/detail/multiples.hpp>
#include <isosimd/curve/detail/odd/isogeny.hpp>
#include <isosimd/strategy/optimal.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The costs of multiplying and of pushing one point at a step of this degree, in the unit of
/// `VeluCosts`.
inline StepCosts odd_step_costs(std::uint32_t prime, const VeluCosts& costs) {
  const SmallPrime degree[]{{.value = prime}};
  const VeluPlan plan = VeluPlan::cheapest(degree, 2, costs);
  const auto evaluation =
      plan.cost<std::int64_t>(degree, 2, costs) - plan.cost<std::int64_t>(degree, 1, costs);
  return {.multiplication = static_cast<Cost>((costs.pairs == 1 ? 2 : 1) * costs.point_step *
                                              bit_length_vartime(prime)),
          .evaluation = {static_cast<Cost>(evaluation)}};
}

/// For an exponent of at least 1. Returns the lanes whose curve and kernel were as required.
template <Field F>
ISOSIMD_NOINLINE typename F::Mask run_odd_chain(Curve<F>& curve, const Point<F>& kernel,
                                                PrimePower degree, std::span<Point<F>> passengers) {
  const Strategy strategy =
      optimal_strategy(degree.exponent, odd_step_costs(degree.prime, OddIsogeny<F>::costs),
                       {.passengers = passengers.size()});
  Workspace<OddIsogeny<F>> isogeny;
  const Arrays scratch([&](Arena& arena) {
    isogeny->allocate(arena, IsogenyLimits::of(passengers.size() + strategy.depth(), degree.prime,
                                               pairs_at_once<F>));
  });
  const SmallPrime only_candidate[]{{.value = degree.prime}};
  std::vector<Point<F>*> addresses;
  typename F::Mask valid;
  const auto multiply = [&](Point<F>& p, StepRange steps) {
    p = times_power(p, {degree.prime, steps.size()}, curve);
  };
  const auto take_step = [&](std::size_t step, const Point<F>& generator,
                             std::span<Point<F>> pushed) {
    if (step == 0) valid = has_prime_order(generator, degree.prime, curve);
    addresses.clear();
    for (Point<F>& point : pushed) addresses.push_back(&point);
    isogeny->apply(curve, addresses, generator, Degree<F::lanes>::first_of(only_candidate),
                   F::Mask::all());
  };
  in_environment<F>([&] { drive_plain_chain(strategy, kernel, passengers, multiply, take_step); });
  return valid;
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
