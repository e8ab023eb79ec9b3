// Measures the costs of this CPU's default kernels, and times square-root Vélu beside Vélu's
// formulas. `--write=FILE` stores them in include/isosimd/detail/odd/velu_costs.hpp.
#include <isosimd/detail/odd/isogeny.hpp>
#include <isosimd/field/named_primes.hpp>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <fstream>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "support/race.hpp"
#include "support/velu_operations.hpp"

using namespace isosimd;
using detail::VeluPlan;
using support::Contender;

namespace {

struct Sums {
  double further_product = 0;
  double point_step = 0;
  int fields = 0;
};

/// By the start of the family's row.
using Families = std::map<std::string, Sums>;

template <class F>
void measure_costs(Families& families) {
  using Operations = support::VeluOperations<F>;
  const auto samples = support::bursts({{"product", F::ways, Operations::product},
                                        {"sum", F::ways, Operations::sum},
                                        {"step", 1, Operations::step}});
  const double further_product =
      100 * (support::median_ratio(samples[1], samples[0]) - 1) / (Operations::terms - 1);
  const double point_step = 100 * support::median_ratio(samples[2], samples[0]);
  std::printf("%-52s %4.0f %5.0f\n", F::name().c_str(), further_product, point_step);
  Sums& sums = families[Operations::start_of_row()];
  sums.further_product += further_product;
  sums.point_step += point_step;
  ++sums.fields;
}

template <class... P>
Families measure_defaults() {
  Families families;
  (measure_costs<Fp<P>>(families), ...);
  (measure_costs<LowLatencyFp<P>>(families), ...);
  (measure_costs<Fp<P, Lanes<1>>>(families), ...);
  return families;
}

/// The CPU as Linux names it, and the lanes of a batch.
std::string machine() {
  std::ifstream facts("/proc/cpuinfo");
  std::string name = "this CPU";
  for (std::string line; std::getline(facts, line);) {
    if (line.starts_with("model name")) name = line.substr(line.find(':') + 2);
  }
  return name + ", " + std::to_string(Fp<P511>::lanes) + " lanes";
}

std::string row(const std::string& start, const Sums& sums) {
  const auto mean = [&](double sum) { return std::to_string(std::lround(sum / sums.fields)); };
  std::string text =
      start + "{" + mean(sums.further_product) + ", " + mean(sums.point_step) + "}},";
  text.resize(std::max<std::size_t>(text.size(), 40), ' ');
  return text + "// measured: " + machine();
}

/// Replaces the rows of these families, and keeps the others.
bool rewrite(const std::string& path, const Families& families) {
  std::string text;
  std::getline(std::ifstream(path), text, '\0');
  for (const auto& [start, sums] : families) {
    const std::size_t begin = text.find(start);
    if (begin == std::string::npos) return false;
    text.replace(begin, text.find('\n', begin) - begin, row(start, sums));
  }
  return static_cast<bool>(std::ofstream(path) << text);
}

constexpr std::array degrees{23U, 37U, 61U, 101U, 199U, 367U, 587U, 1459U};

/// Rows of a Markdown table, for an isogeny and two points. The time does not depend on the
/// operands, so any points serve.
template <class F>
void compare_plans(const std::string& layout) {
  detail::OddIsogeny<F> isogeny;
  const detail::Arrays arrays(
      [&](detail::Carver& carver) { isogeny.carve(carver, {.targets = 2, .babies = 20}); });
  Curve<F> curve;
  std::array<Point<F>, 3> points;
  std::array<std::string, 4> rows{layout + ": Vélu, µs", "As picked, µs", "Baby steps",
                                  "Over the best choice, %"};
  for (const std::uint32_t value : degrees) {
    const detail::SmallPrime prime{value};
    const auto degree = detail::Degree<F::lanes>::first_of({&prime, 1});
    std::vector<Contender> plans;
    for (std::size_t babies = 0; babies <= VeluPlan::most_babies(value); ++babies) {
      plans.push_back({"", 1, [&, plan = VeluPlan{babies == 1 ? 0 : babies}] {
                         isogeny.apply(curve, std::array{&points[0], &points[1]}, points[2], degree,
                                       {}, plan);
                       }});
    }
    const auto samples = support::bursts(plans);
    const std::size_t picked = VeluPlan::cheapest(degree.candidates, 2, isogeny.costs).babies;
    double loss = 1;
    for (const auto& other : samples)
      loss = std::max(loss, support::median_ratio(samples[picked], other));
    const std::array figures{1e6 * support::median_of(samples[0]),
                             1e6 * support::median_of(samples[picked]), static_cast<double>(picked),
                             100 * (loss - 1)};
    for (std::size_t i = 0; i < rows.size(); ++i)
      rows[i] += " | " + std::to_string(std::lround(figures[i]));
  }
  for (const std::string& text : rows) std::printf("| %s |\n", text.c_str());
}

}  // namespace

int main(int count, char** arguments) {
  setenv("ISOSIMD_RACE_SECONDS", "0.1", 0);  // There are over a hundred contenders.
  const Families families = measure_defaults<P511, P1020, P2047, P4095>();
  for (const auto& [start, sums] : families) std::puts(row(start, sums).c_str());

  constexpr std::string_view option = "--write=";
  for (const std::string_view argument : std::span(arguments, static_cast<std::size_t>(count))) {
    if (!argument.starts_with(option) ||
        rewrite(std::string(argument.substr(option.size())), families))
      continue;
    std::fprintf(stderr, "%s: that is not a writable velu_costs.hpp\n", argument.data());
    return 1;
  }

  std::printf("\nWith the costs that this program was compiled with:\n\n| Degree |");
  for (const std::uint32_t degree : degrees) std::printf(" %u |", degree);
  std::printf("\n|---|");
  for (std::size_t i = 0; i < degrees.size(); ++i) std::printf("--:|");
  std::printf("\n");
  compare_plans<Fp<P511>>("**Batch**");
  compare_plans<LowLatencyFp<P511>>("**Single**");
  return 0;
}
