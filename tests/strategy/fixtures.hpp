/// \file
/// Cost tables that the strategy tests share.
#pragma once

#include <isosimd/strategy/costs.hpp>

#include <cstddef>
#include <random>
#include <vector>

namespace isosimd::strategy_test {

/// Cycles for 4-isogenies over SIKEp751: Table 4 of Phalakarn et al.
inline constexpr StepCosts table4{
    .multiplication = 5200,
    .evaluation = {4900, 5800, 9300, 9400, 13600, 14500, 16400, 16500},
    .setup = 800};
inline constexpr StepCosts scalar_costs{.multiplication = 7, .evaluation = {5}};

/// Arbitrary costs: some widths are missing, and a wider vector may be the cheaper one.
inline StepCosts random_costs(std::mt19937_64& random) {
  StepCosts costs{.multiplication = 1 + random() % 40,
                  .setup = random() % 9,
                  .isogeny = random() % 9,
                  .ladder = random() % 9};
  for (Cost& width : costs.evaluation) width = random() % 2 == 0 ? 0 : 1 + random() % 60;
  costs.evaluation[0] = 1 + random() % 30;
  return costs;
}

inline std::vector<StepCosts> random_chain(std::size_t steps, std::mt19937_64& random) {
  std::vector<StepCosts> chain(steps);
  for (StepCosts& step : chain) step = random_costs(random);
  return chain;
}

}  // namespace isosimd::strategy_test
