/// \file
/// Isogenies of degree l^e for a public odd prime l, on the engine of CSIDH and CTIDH.
#pragma once

#include <isosimd/detail/curve/kernel_walk.hpp>
#include <isosimd/detail/curve/multiples.hpp>
#include <isosimd/detail/odd/isogeny.hpp>
#include <isosimd/strategy/optimal.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The products of a sum share no reduction in Fp2, so there each costs a whole multiplication.
template <Field F>
inline constexpr VeluCosts velu_costs_in{
    .further_product = extension_degree<F> == 2 ? 100 : OddIsogeny<F>::costs.further_product,
    .point_step =
        extension_degree<F> == 2 ? batch_velu_costs.point_step : OddIsogeny<F>::costs.point_step};

/// What a step of this degree costs one point, in the unit of `VeluCosts`.
inline StepCosts odd_step_costs(std::uint32_t prime, const VeluCosts& costs) {
  const SmallPrime degree[]{{.value = prime}};
  const VeluPlan plan = VeluPlan::cheapest(degree, 2, costs);
  const auto evaluation =
      plan.cost<std::int64_t>(degree, 2, costs) - plan.cost<std::int64_t>(degree, 1, costs);
  return {.multiplication = static_cast<Cost>(2 * costs.point_step * bit_length_vartime(prime)),
          .evaluation = {static_cast<Cost>(evaluation)}};
}

/// For an exponent of at least 1. Returns the lanes whose curve and kernel were as required.
template <Field F>
ISOSIMD_NOINLINE typename F::Mask walk_odd_chain(Curve<F>& curve, const Point<F>& kernel,
                                                 PrimePower degree,
                                                 std::span<Point<F>> passengers) {
  const Strategy strategy =
      optimal_strategy(degree.exponent, odd_step_costs(degree.prime, velu_costs_in<F>),
                       {.passengers = passengers.size()});
  Workspace<OddIsogeny<F>> isogeny;
  const Arrays scratch([&](Carver& carver) {
    isogeny->carve(carver,
                   {passengers.size() + strategy.depth(), VeluPlan::most_babies(degree.prime)});
  });
  const SmallPrime only_candidate[]{{.value = degree.prime}};
  std::vector<Point<F>*> addresses;
  typename F::Mask valid;
  walk_kernel(
      strategy, kernel, passengers,
      [&](const Point<F>& p, StepRange range) {
        return times_power(p, {degree.prime, range.size()}, curve);
      },
      [&](std::size_t step, const Point<F>& generator, std::span<Point<F>> targets) {
        if (step == 0) valid = has_prime_order(generator, degree.prime, curve);
        addresses.clear();
        for (Point<F>& target : targets) addresses.push_back(&target);
        isogeny->apply(curve, addresses, generator, Degree<F::lanes>::first_of(only_candidate),
                       F::Mask::all(),
                       VeluPlan::cheapest(only_candidate, targets.size(), velu_costs_in<F>));
      });
  return valid;
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
