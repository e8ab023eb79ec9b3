/// \file
/// Isogenies of any smooth degree, as one chain for each prime.
#pragma once

#include <isosimd/curve/detail/power_chain.hpp>
#include <isosimd/curve/detail/prime_parts.hpp>
#include <isosimd/strategy/mixed.hpp>

#include <cstddef>
#include <span>
#include <vector>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// A strategy in which each prime power is one step. The costs are rough counts of products.
inline Strategy strategy_for(PrimeFactors factors) {
  std::vector<DegreeCosts> costs;
  for (const auto& [prime, exponent] : factors) {
    const Cost ladder = 12 * static_cast<Cost>(bit_length_vartime(prime));
    const Cost multiplication = prime == 2 ? 6 : prime == 3 ? 12 : ladder;
    costs.push_back({exponent * multiplication, exponent * 2 * prime});
  }
  return mixed_strategy(costs);
}

/// `run_power_chain` for each factor, from the least prime up.
template <unsigned L, Field F>
ISOSIMD_NOINLINE typename F::Mask run_smooth_chain(Curve<F>& curve, const Point<F>& kernel,
                                                   PrimeFactors degree,
                                                   std::span<Point<F>> passengers) {
  if (degree.empty()) return has_order_one(kernel, curve);
  auto valid = F::Mask::all();
  const auto multiply = [&](Point<F>& p, StepRange steps) {
    p = times_factors(p, degree.subspan(steps.first, steps.size()), curve);
  };
  const auto take_step = [&](std::size_t step, const Point<F>& generator,
                             std::span<Point<F>> pushed) {
    valid = valid & run_power_chain<L>(curve, generator, degree[step], pushed);
  };
  in_environment<F>(
      [&] { drive_plain_chain(strategy_for(degree), kernel, passengers, multiply, take_step); });
  return valid;
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
