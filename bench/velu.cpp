// The costs that size square-root Vélu, and its time for each number of baby steps.
#include <isosimd/curve/detail/odd/forms.hpp>
#include <isosimd/curve/detail/odd/isogeny.hpp>
#include <isosimd/curve/detail/odd/velu_costs.hpp>
#include <isosimd/field/named_primes.hpp>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <string>
#include <type_traits>

#include "support/add.hpp"

using namespace isosimd;
using detail::VeluPlan;

namespace {

/// Seconds for a short burst of calls.
template <class Operation>
double seconds_of(Operation operation) {
  const auto start = std::chrono::steady_clock::now();
  for (int call = 0; call < 32; ++call) {
    operation();
    benchmark::ClobberMemory();
  }
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// Its counters are the fields of `VeluCosts`, and its label names their row in a costs.hpp. They
/// are ratios, so each iteration times all three operations, and the best bursts count. Zeros serve
/// as operands.
template <class F>
void measure_costs(benchmark::State& state) {
  constexpr std::size_t terms = 8;
  constexpr std::size_t ways = detail::family_ways<F>;
  using G = std::conditional_t<ways == 1, F, detail::Pairs<F>>;
  static std::array<G, 5> factors;
  static std::array<detail::Pairs<F>, 4> points;
  benchmark::DoNotOptimize(factors);
  benchmark::DoNotOptimize(points);
  const auto sum_of = [](std::size_t length) {
    benchmark::DoNotOptimize(length);
    detail::sum_of_products<G>(
        detail::Access::limbs(factors[4]), length,
        [](std::size_t k) -> const G& { return factors[k % 2]; },
        [](std::size_t k) -> const G& { return factors[2 + k % 2]; });
  };
  const auto add_points = [] {
    detail::formula::add_points(points[0], points[1], points[2], points[3]);
  };
  double product = HUGE_VAL;
  double sum = HUGE_VAL;
  double step = HUGE_VAL;
  while (state.KeepRunning()) {
    product = std::min(product, seconds_of([&] { sum_of(1); }));
    sum = std::min(sum, seconds_of([&] { sum_of(terms); }));
    step = std::min(step, seconds_of(add_points));
  }
  state.counters["further_product"] = 100 * (sum / product - 1) / (terms - 1);
  state.counters["point_step"] = 100 * step / (product / ways);
  state.SetLabel(std::string(detail::BackendOf<F>::costs.velu[0].family) + ", " +
                 std::to_string(ways));
}

template <class... F>
void add_costs() {
  (support::add_loop("costs/" + F::name(), 1, measure_costs<F>), ...);
}

template <class... P>
void add_defaults() {
  add_costs<Fp<P>..., LowLatencyFp<P>..., Fp<P, Lanes<1>>...>();
}

/// An isogeny and two points, of any value. No baby steps means Vélu's formulas. The label marks
/// the number that the library picks.
template <class F>
void time_plan(benchmark::State& state, std::uint32_t value, std::size_t babies) {
  detail::OddIsogeny<F> isogeny;
  const detail::Arrays arrays([&](auto& arena) { isogeny.allocate(arena, {2, 20, value}); });
  const detail::SmallPrime prime{value};
  const auto degree = detail::Degree<F::lanes>::first_of({&prime, 1});
  Curve<F> curve;
  std::array<Point<F>, 3> points;
  while (state.KeepRunning())
    isogeny.apply(curve, std::array{&points[0], &points[1]}, points[2], degree, {},
                  VeluPlan{babies});
  if (babies == VeluPlan::cheapest(degree.candidates, 2, isogeny.costs).babies)
    state.SetLabel("picked");
}

template <class F>
void add_plans(const std::string& layout) {
  for (const std::uint32_t degree : {23U, 37U, 61U, 101U, 199U, 367U, 587U, 1459U}) {
    for (std::size_t babies = 0; babies <= VeluPlan::most_babies(degree); ++babies) {
      if (babies == 1) continue;  // The library has no such plan.
      support::add_loop("plans/" + layout + ", degree " + std::to_string(degree) + "/" +
                            std::to_string(babies) + " baby steps",
                        F::lanes,
                        [=](benchmark::State& state) { time_plan<F>(state, degree, babies); });
    }
  }
}

[[maybe_unused]] const bool registered = [] {
  add_defaults<P511, P1020, P2047, P4095>();
  add_plans<Fp<P511>>("Batched");
  add_plans<LowLatencyFp<P511>>("Single");
  return true;
}();

}  // namespace
