/// \file
/// Optimal strategies against brute force, the published recurrences and the published optima.
#include <isosimd/curve/detail/chain_driver.hpp>
#include <isosimd/strategy/mixed.hpp>
#include <isosimd/strategy/optimal.hpp>

#include <algorithm>
#include <catch2/catch.hpp>
#include <limits>

#include "fixtures.hpp"

using namespace isosimd;
using namespace isosimd::strategy_test;

namespace {

constexpr Cost infinite = std::numeric_limits<Cost>::max();

std::vector<std::vector<std::size_t>> all_splits(std::size_t steps) {
  if (steps == 1) return {{}};
  std::vector<std::vector<std::size_t>> trees;
  for (std::size_t split = 1; split < steps; ++split) {
    for (const auto& early : all_splits(split)) {
      for (const auto& late : all_splits(steps - split)) {
        auto& tree = trees.emplace_back(1, split);
        tree.insert(tree.end(), early.begin(), early.end());
        tree.insert(tree.end(), late.begin(), late.end());
      }
    }
  }
  return trees;
}

Cost brute_force(std::span<const StepCosts> chain, ChainOptions options) {
  Cost least = infinite;
  for (const auto& splits : all_splits(chain.size())) {
    auto next = splits.begin();
    const Strategy strategy(chain.size(), [&](StepRange, std::size_t) { return *next++; });
    least = std::min(least, strategy_cost(strategy, chain, options));
  }
  return least;
}

/// Hutchinson and Karabina's recurrence over idle cores; on one core, De Feo, Jao and Plût's.
Cost pcp_recurrence(std::size_t steps, Cost multiplication, Cost evaluation, std::size_t cores) {
  std::vector<std::vector<Cost>> cost(steps + 1, std::vector<Cost>(cores + 1));
  for (std::size_t e = 2; e <= steps; ++e) {
    for (std::size_t k = 1; k <= cores; ++k) {
      cost[e][k] = infinite;
      for (std::size_t i = 1; i < e; ++i) {
        cost[e][k] = std::min(
            cost[e][k], cost[i][k - 1] + cost[e - i][k] + (e - i) * multiplication + evaluation);
      }
    }
    cost[e][0] = cost[e][cores] + (e - 1) * evaluation;
  }
  return cost[steps][cores];
}

}  // namespace

static_assert(strategy_cost(optimal_strategy(186, table4), table4) == 5'314'100,
              "a full-size strategy can be built at compile time");

TEST_CASE("the optima for 186 steps with the costs of Table 4", "[strategy]") {
  const auto optimum = [](std::size_t cores) {
    return strategy_cost(optimal_strategy(186, table4, {cores}), table4, {cores});
  };
  CHECK(optimum(1) == 5'314'100);
  CHECK(optimum(2) == 4'309'500);
  CHECK(optimum(4) == 3'569'800);
  CHECK(cost_lower_bound(186, table4) == 1'869'300);
  // With a core for every point, only the setup of the further multiplications is above the bound.
  CHECK(optimum(185) == 1'869'300 + 184 * table4.setup);
}

TEST_CASE("scalar costs give the optima of the original recurrences", "[strategy]") {
  const auto cores = GENERATE(range<std::size_t>(1, 6));
  const auto steps = GENERATE(as<std::size_t>{}, 1, 2, 3, 17, 108, 239);
  CHECK(strategy_cost(optimal_strategy(steps, scalar_costs, {cores}), scalar_costs, {cores}) ==
        pcp_recurrence(steps, 7, 5, cores));
}

TEST_CASE("no tree is cheaper than an optimal strategy", "[strategy]") {
  REQUIRE(all_splits(8).size() == 429);
  std::mt19937_64 random(1);
  for (std::size_t trial = 0; trial < 96; ++trial) {
    CAPTURE(trial);
    const std::size_t steps = 1 + trial % 8;
    const ChainOptions options{.cores = 1 + random() % 3, .passengers = random() % 4};

    std::vector<StepCosts> chain(steps, random_costs(random));
    CHECK(strategy_cost(optimal_strategy(steps, chain[0], options), chain, options) ==
          brute_force(chain, options));

    chain = random_chain(steps, random);
    CHECK(strategy_cost(optimal_strategy(chain, options), chain, options) ==
          brute_force(chain, options));

    std::vector<DegreeCosts> degrees;
    for (StepCosts& step : chain) {
      degrees.push_back({step.multiplication, step.evaluation[0]});
      step = {.multiplication = step.multiplication, .evaluation = {step.evaluation[0]}};
    }
    CHECK(strategy_cost(mixed_strategy(degrees), chain) == brute_force(chain, {}));
  }
}

TEST_CASE("the shortcut for one degree agrees with the full recurrence", "[strategy]") {
  std::mt19937_64 random(2);
  for (std::size_t trial = 0; trial < 30; ++trial) {
    const std::vector<StepCosts> chain(40, random_costs(random));
    const ChainOptions options{.cores = 1 + random() % 4, .passengers = random() % 4};
    CHECK(optimal_strategy(40, chain[0], options) == optimal_strategy(chain, options));
  }
}

TEST_CASE("points are pushed in the cheapest mix of widths", "[strategy]") {
  const WidthMix mix(table4, 25);
  for (std::size_t points = 1; points <= 8; ++points) {
    CHECK(mix.cost(points) == table4.evaluation.at(points - 1));
  }
  CHECK(mix.cost(0) == 0);
  CHECK(mix.cost(10) == 16500 + 5800);
  CHECK(mix.cost(25, 4) == 16400);

  const WidthMix sparse({.evaluation = {10, 0, 0, 25}}, 5);
  CHECK(sparse.width(2) == 1);
  CHECK(sparse.width(3) == 4);
  CHECK(sparse.cost(5) == 35);
}

TEST_CASE("a walk finds every kernel point within its depth", "[strategy]") {
  std::mt19937_64 random(3);
  const auto steps = GENERATE(as<std::size_t>{}, 0, 1, 2, 9, 60);
  const Strategy strategy(steps,
                          [&](StepRange range, std::size_t) { return random() % range.size(); });

  // A point is modelled by the steps that its order still contains.
  std::vector<StepRange> stack(strategy.depth(), {0, steps});
  std::size_t made = 0;
  std::size_t used = 0;
  const std::size_t depth = walk(
      strategy,
      [&](std::size_t slot, StepRange range) {
        REQUIRE(stack.at(slot).last == range.last);
        stack.at(slot + 1) = {stack.at(slot).first, range.first};
      },
      [&](std::size_t slot, std::size_t step) {
        REQUIRE(step == made++);
        REQUIRE(stack.at(slot) == StepRange{step, step + 1});
        used = std::max(used, slot + 1);
      },
      [&](std::size_t count, std::size_t step) {
        for (std::size_t slot = 0; slot < count; ++slot) REQUIRE(stack.at(slot).first++ == step);
      });
  CHECK(made == steps);
  CHECK(depth == used);
}

TEST_CASE("the chain driver can change the type of its points between steps", "[strategy]") {
  // A point is the logarithm of its order. Each step takes one off, and needs a kernel of order 2.
  constexpr std::size_t steps = 9;
  const auto split = GENERATE(1U, 2U, 5U, 8U);
  const Strategy strategy(steps, [=](StepRange, std::size_t) { return split; });
  auto walk = detail::tree_walk_of(strategy);
  std::vector<std::size_t> taken;

  // The first step has one integer, and a passenger at the bottom of its stack.
  std::vector<std::size_t> first_room(strategy.depth(), 100);
  detail::PointStack<std::size_t> first(first_room.data(), 1);
  std::size_t order = steps;
  detail::drive_chain(
      walk, 1, order, first, [&](StepRange, StepRange late) { order -= late.size(); },
      [&](std::size_t step) {
        CHECK(order == 1);
        taken.push_back(step);
        for (std::size_t& point : first.points()) --point;
      });

  // The others have pairs, and the last step has a call of its own.
  using Pair = std::array<std::size_t, 2>;
  std::vector<Pair> room(strategy.depth());
  detail::PointStack<Pair> rest(room.data());
  for (const std::size_t point : first.points()) rest.push({point, point + 20});
  Pair pair{order, order + 20};
  const auto lower = [](Pair& p, std::size_t by) { p = {p[0] - by, p[1] - by}; };
  for (const std::size_t count : {steps - 2, std::size_t{1}}) {
    detail::drive_chain(
        walk, count, pair, rest,
        [&](StepRange early, StepRange late) {
          CHECK(early == StepRange{taken.size(), late.first});
          lower(pair, late.size());
        },
        [&](std::size_t step) {
          CHECK(pair == Pair{1, 21});
          taken.push_back(step);
          for (Pair& point : rest.points()) lower(point, 1);
        });
  }
  CHECK(taken == std::vector<std::size_t>{0, 1, 2, 3, 4, 5, 6, 7, 8});
  REQUIRE(rest.points().size() == 1);
  CHECK(rest.points()[0] == Pair{100 - steps, 120 - steps});
}
