// Measures the costs that size square-root Vélu, and times it beside Vélu's formulas.
// `--write=FILE` stores the costs as include/isosimd/detail/odd/velu_costs.hpp has them.
#include <isosimd/detail/odd/isogeny.hpp>
#include <isosimd/field/named_primes.hpp>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <fstream>
#include <string>
#include <string_view>
#include <vector>

#include "support/race.hpp"

using namespace isosimd;
using detail::VeluCosts;
using detail::VeluPlan;
using support::Contender;

namespace {

std::vector<double> median_times(const std::vector<Contender>& contenders) {
  std::vector<double> times;
  for (const auto& samples : support::bursts(contenders))
    times.push_back(support::median_of(samples));
  return times;
}

template <class F>
VeluCosts measure_costs() {
  constexpr std::size_t long_sum = 8;
  std::array<F, F::ways> results;
  Point<F> point{F::from_integer(3), F::from_integer(5)};
  const auto sums_of_length = [&](std::size_t length) {
    return [&, length] {
      detail::sums_of_products<F>(
          F::ways, [&](std::size_t i) -> F& { return results[i]; },
          [&](std::size_t) { return length; },
          [&](std::size_t, std::size_t) -> const F& { return point.x; },
          [&](std::size_t, std::size_t) -> const F& { return point.z; });
    };
  };
  const auto times =
      median_times({{"product", F::ways, sums_of_length(1)},
                    {"sum", F::ways, sums_of_length(long_sum)},
                    {"step", 1, [&] { support::keep(differential_sum(point, point, point)); }}});
  const auto hundredths = [&](double time) {
    return static_cast<int>(std::lround(100 * time / times[0]));
  };
  return {hundredths((times[1] - times[0]) / (long_sum - 1)), hundredths(times[2])};
}

/// The time does not depend on the operands, so any points serve.
template <class F>
void compare_plans(const VeluCosts& costs) {
  std::printf("\n%s, an isogeny and two points\n%6s %9s %16s %16s\n", F::name().c_str(), "degree",
              "Velu", "modelled best", "measured best");
  detail::OddIsogeny<F> isogeny;
  const detail::Arrays arrays(
      [&](detail::Carver& carver) { isogeny.carve(carver, {.targets = 2, .babies = 20}); });
  Curve<F> curve;
  std::array<Point<F>, 3> points;
  for (const std::uint32_t value : {13U, 23U, 37U, 61U, 101U, 199U, 367U, 587U, 1459U}) {
    const detail::SmallPrime prime{value};
    const auto degree = detail::Degree<F::lanes>::first_of({&prime, 1});
    std::vector<Contender> plans;
    for (std::size_t babies = 0; 4 * babies * babies < value; ++babies) {
      plans.push_back({"", 1, [&, plan = VeluPlan{babies == 1 ? 0 : babies}] {
                         isogeny.apply(curve, std::array{&points[0], &points[1]}, points[2], degree,
                                       {}, plan);
                       }});
    }
    const auto times = median_times(plans);
    const std::size_t modelled = VeluPlan::cheapest(degree.candidates, 2, costs).babies;
    const auto measured = static_cast<std::size_t>(std::ranges::min_element(times) - times.begin());
    std::printf("%6u %6.0f us %6.0f us, b=%-2zu %6.0f us, b=%-2zu\n", value, 1e6 * times[0],
                1e6 * times[modelled], modelled, 1e6 * times[measured],
                measured == 1 ? 0 : measured);
  }
}

std::string definition(const std::string& name, const VeluCosts& costs) {
  return "inline constexpr VeluCosts " + name +
         "_velu_costs{.further_product = " + std::to_string(costs.further_product) +
         ", .point_step = " + std::to_string(costs.point_step) + "};\n";
}

/// Replaces the file's definitions, and keeps what surrounds them.
bool rewrite(const std::string& path, const std::string& definitions) {
  std::string text;
  std::getline(std::ifstream(path), text, '\0');
  const std::size_t begin = text.find("inline constexpr VeluCosts");
  if (begin == std::string::npos) return false;
  text.replace(begin, text.find("\n\n", begin) + 1 - begin, definitions);
  return static_cast<bool>(std::ofstream(path) << text);
}

}  // namespace

int main(int count, char** arguments) {
  using Batch = Fp<P511>;
  using Single = Fp<P511, SideBySide<Lanes<4>>>;
  const VeluCosts batch = measure_costs<Batch>();
  const VeluCosts single = measure_costs<Single>();
  const std::string definitions = definition("batch", batch) + definition("side_by_side", single);
  std::fputs(definitions.c_str(), stdout);

  setenv("ISOSIMD_RACE_SECONDS", "0.05", 0);  // There are over a hundred contenders.
  compare_plans<Batch>(batch);
  compare_plans<Single>(single);

  constexpr std::string_view option = "--write=";
  for (const std::string_view argument : std::span(arguments, static_cast<std::size_t>(count))) {
    if (!argument.starts_with(option) ||
        rewrite(std::string(argument.substr(option.size())), definitions))
      continue;
    std::fprintf(stderr, "%s: that is not a writable velu_costs.hpp\n", argument.data());
    return 1;
  }
  return 0;
}
