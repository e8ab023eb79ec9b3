/// \file
/// Task graphs, labellings, schedulers, the search and the stored format.
#include <isosimd/schedule/executor.hpp>
#include <isosimd/schedule/format.hpp>
#include <isosimd/schedule/search.hpp>

#include <algorithm>
#include <bit>
#include <catch2/catch.hpp>
#include <set>
#include <string>

#include "fixtures.hpp"
#include "model.hpp"

using namespace isosimd;
using namespace isosimd::strategy_test;

namespace {

constexpr std::array all_methods{Method::pcp, Method::pcs, Method::vector_pcs, Method::list};

Workload uniform(std::size_t steps, const StepCosts& costs, std::size_t cores,
                 ChainShape shape = {}) {
  return {std::vector<StepCosts>(steps, costs), cores, shape};
}

Strategy random_strategy(std::size_t steps, std::mt19937_64& random) {
  return {steps, [&](StepRange range, std::size_t) { return random() % range.size(); }};
}

bool needs(const TaskGraph& graph, std::size_t task, std::size_t other) {
  if (task == TaskGraph::none || other == TaskGraph::none || task < other) return false;
  return task == other || needs(graph, graph[task].needs[0], other) ||
         needs(graph, graph[task].needs[1], other);
}

/// The fewest rounds in which two cores run unit tasks, by breadth-first search over sets of them.
Cost fewest_rounds_on_two_cores(const TaskGraph& graph) {
  const auto bit = [](std::size_t i) { return i == TaskGraph::none ? 0U : 1U << i; };
  std::set<unsigned> reached{bit(0)};
  for (Cost rounds = 0;; ++rounds) {
    if (reached.contains(bit(graph.size()) - 1)) return rounds;
    std::set<unsigned> next;
    for (const unsigned done : reached) {
      std::vector<unsigned> ready;
      for (std::size_t i = 0; i < graph.size(); ++i) {
        const unsigned needed = bit(graph[i].needs[0]) | bit(graph[i].needs[1]);
        if ((done & bit(i)) == 0 && (done & needed) == needed) ready.push_back(bit(i));
      }
      for (const unsigned a : ready) {
        for (const unsigned b : ready) next.insert(done | a | b);
      }
    }
    reached = next;
  }
}

const std::string three_steps = R"(isosimd-schedule 1
steps 3
passengers 0
ladders 1
cores 2
strategy 2 1
core 0
  ladder 2
  multiply 1 by 2 to 2
  multiply 0 by 1 to 1
  push 1:0
core 1
  push 2:0
  push 2:1
end
)";

std::string edited(const std::string& from, const std::string& to, std::string text = three_steps) {
  REQUIRE(text.find(from) != std::string::npos);
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
    text.replace(at, from.size(), to);
  }
  return text;
}

}  // namespace

TEST_CASE("a task graph has no transitive edge, and labels follow their definitions",
          "[strategy]") {
  std::mt19937_64 random(4);
  for (std::size_t trial = 0; trial < 40; ++trial) {
    const TaskGraph graph(random_strategy(1 + trial % 10, random), {trial % 3, trial % 4 == 0});
    const auto hu = detail::hu_labels(graph);
    const auto labels = detail::coffman_graham_labels(graph);
    std::vector<std::vector<Cost>> words(graph.size());
    for (std::size_t i = 0; i < graph.size(); ++i) {
      const auto [input, isogeny] = graph[i].needs;
      REQUIRE_FALSE((needs(graph, input, isogeny) || needs(graph, isogeny, input)));
      Cost below = 0;
      auto& word = words.at(labels[i] - 1);
      for (const std::size_t next : graph.successors(i)) {
        below = std::max(below, hu[next]);
        word.push_back(labels[next]);
      }
      std::ranges::sort(word, std::greater{});
      REQUIRE(hu[i] == below + 1);
    }
    REQUIRE(std::set(labels.begin(), labels.end()).size() == graph.size());
    REQUIRE(std::ranges::is_sorted(words));
  }
}

TEST_CASE("Coffman and Graham's labels are optimal for unit tasks on two cores", "[strategy]") {
  std::mt19937_64 random(5);
  for (std::size_t trial = 0; trial < 40; ++trial) {
    const Strategy strategy = random_strategy(2 + trial % 6, random);
    const Workload workload =
        uniform(strategy.steps(), {.multiplication = 1, .evaluation = {1}}, 2);
    CHECK(plan(strategy, workload, Method::pcs, Labelling::coffman_graham).cost ==
          fewest_rounds_on_two_cores(TaskGraph(strategy, {})));
  }
}

TEST_CASE("every schedule respects every dependency, and costs what it claims", "[strategy]") {
  std::mt19937_64 random(6);
  for (std::size_t trial = 0; trial < 120; ++trial) {
    const std::size_t steps = 1 + random() % 30;
    const bool mixed = trial % 3 == 0;
    Workload workload =
        uniform(steps, random_costs(random), 1 + random() % 5, {random() % 4, random() % 2 == 0});
    if (mixed) workload.chain = random_chain(steps, random);
    const Strategy strategy = random_strategy(steps, random);
    for (const Method method : all_methods) {
      CAPTURE(trial, method);
      workload.handover = method == Method::list ? random() % 10 : 0;
      const auto [schedule, cost] = plan(
          strategy, workload, method, trial % 2 == 0 ? Labelling::hu : Labelling::coffman_graham);
      ModelChain model(schedule);
      execute(schedule, model, Threads{1});
      REQUIRE(model.faults() == 0);
      REQUIRE(model.result() == ModelChain::expected(schedule));
      REQUIRE(parse_schedule(to_text(schedule)).value() == schedule);

      const Cost latency = predict(schedule, workload).latency;
      REQUIRE(latency <= cost);
      if (method == Method::list) REQUIRE(latency == cost);
      if (method == Method::pcp && !workload.shape.two_ladders) {
        REQUIRE(cost == strategy_cost(strategy, workload.chain,
                                      {workload.cores, workload.shape.passengers}));
      }
    }
  }
}

TEST_CASE("list scheduling of mixed degrees keeps Graham's bound and beats PCP", "[strategy]") {
  const auto cores = GENERATE(range<std::size_t>(2, 5));
  Workload workload{.chain = {}, .cores = cores};
  for (const Cost prime : {3U, 5U, 7U, 11U, 13U, 17U, 19U, 23U, 29U, 31U, 37U, 41U, 43U, 47U}) {
    workload.chain.push_back({.multiplication = 18 * std::bit_width(prime),
                              .evaluation = {2 * prime},
                              .isogeny = 4 * prime});
  }
  const auto [schedule, cost] = search(workload, {.samples = 1, .refinements = 100});
  const TaskGraph& graph = schedule.graph();
  const detail::Durations durations(workload);
  const Cost path = std::ranges::max(
      detail::critical_path_labels(graph, [&](std::size_t i) { return durations.of(graph[i]); }));
  CHECK(cost >= path);
  CHECK(cost * cores <= predict(schedule, workload).work + (cores - 1) * path);
  CHECK(cost < strategy_cost(optimal_strategy(workload.chain, {cores}), workload.chain, {cores}));
}

TEST_CASE("a second ladder overlaps the first and shortens the chain", "[strategy]") {
  StepCosts costs = scalar_costs;
  costs.ladder = costs.multiplication;
  const SearchOptions options{.method = Method::pcs, .samples = 40, .refinements = 0};
  const Workload workload = uniform(40, costs, 2, {.two_ladders = true});
  const auto [schedule, cost] = search(workload, options);
  CHECK(schedule.job({0, 0}) ==
        Job{{schedule.strategy().splits()[0] - 1, schedule.strategy().splits()[0] - 1}});
  CHECK(schedule.job({1, 0}) == Job{{39, 39}});
  CHECK(cost < search(uniform(40, costs, 2), options).cost);
}

TEST_CASE("the search matches the published schedules for 186 steps", "[strategy][slow]") {
  const auto [cores, published] =
      GENERATE(table<std::size_t, Cost>({{2, 4'060'000}, {3, 3'660'000}, {4, 3'390'000}}));
  const Plan found = search(uniform(186, table4, cores),
                            {.method = Method::vector_pcs, .samples = 100, .refinements = 1000});
  CHECK(found.cost <= published);
  CHECK(found.cost >= cost_lower_bound(186, table4));
}

TEST_CASE("the search draws equally good strategies, and its seed decides which", "[strategy]") {
  const Workload workload = uniform(60, table4, 2);
  const auto draw = [&](std::uint64_t seed) {
    return search(workload, {.method = Method::pcp, .seed = seed, .samples = 1, .refinements = 0});
  };
  std::set<std::string> distinct;
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    CHECK(draw(seed).cost == strategy_cost(optimal_strategy(60, table4, {2}), table4, {2}));
    CHECK(draw(seed).schedule == draw(seed).schedule);
    distinct.insert(to_text(draw(seed).schedule));
  }
  CHECK(distinct.size() > 1);
  for (const std::size_t steps : {0U, 1U, 2U}) {
    CHECK(search(uniform(steps, scalar_costs, 2, {0, true}), {.refinements = 5}).cost ==
          (steps == 2 ? 5 : 0));
  }
}

TEST_CASE("a stored schedule is read however its lines end and are spaced", "[strategy]") {
  const std::string text = GENERATE(
      as<std::string>{}, three_steps, edited("\n", "\r\n"), edited("\n", "\r"), edited(" ", "\t "),
      edited("\n", " # note\n\n"), edited("end\n", "end"), "\xEF\xBB\xBF" + three_steps);
  CHECK(to_text(parse_schedule(text).value()) == three_steps);
}

TEST_CASE("a bad schedule is refused with the reason", "[strategy]") {
  const auto [text, reason] = GENERATE(table<std::string, std::string>({
      {"", "incomplete: the text ends where it needs 'isosimd-schedule'"},
      {std::string("i\0s\0", 4), "malformed: the text is binary or UTF-16"},
      {edited("schedule 1", "schedule 2"),
       "malformed: line 1 has '2' where it needs format version 1"},
      {edited("steps 3", "steps 99999999999999999999"), "line 2 has '99999999999999999999' where"},
      {edited("cores 2", "cores 0"), "line 5 has '0' where it needs a count from 1 to 1024"},
      {edited("strategy 2 1", "strategy 3 1"), "line 6 has '3' where it needs a split from 1 to 2"},
      {edited("strategy 2 1", "strategy 2"), "line 7 has 'core' where it needs a split"},
      {edited("core 1", "core 0"), "line 12 has '0' where it needs core number 1"},
      {edited("push 1:0", "shove 1:0"), "line 11 has 'shove' where it needs a job or 'core'"},
      {edited("push 1:0", "push 1:1"), "line 11 has '1' where it needs an earlier step"},
      {edited("push 1:0", "push -1:0"), "line 11 has '-1' where it needs a point from 1 to 2"},
      {three_steps + "end", "line 16 has 'end' where it needs nothing more"},
      {edited("push 1:0", "push 1:0 2:0"),
       "malformed: job 1 of core 1 repeats the push of point 2 through step 0"},
      {edited("ladder 2", "ladder 1"), "has the ladder for point 1, which is not in the strategy"},
      {edited("end\n", ""), "incomplete: the text ends where it needs a job or 'end'"},
      {edited("  push 2:1\n", ""), "incomplete: no job has the push of point 2 through step 1"},
      {edited("2:0\n  push 2:1", "2:0 2:1"), "cyclic: job 1 of core 1 waits for job 1 of core 1"},
      {edited("core 1\n", "core 1\n  multiply 0 by 1 to 1\n",
              edited("  multiply 1 by 2 to 2\n  multiply 0 by 1 to 1\n  push 1:0\n",
                     "  push 1:0\n  multiply 1 by 2 to 2\n")),
       "cyclic: job 2 of core 0 waits for job 1 of core 1, and job 1 of core 1 waits for job 3 of "
       "core 0"},
  }));
  const auto result = parse_schedule(text);
  REQUIRE_FALSE(result.has_value());
  CHECK_THAT(describe(result.error()), Catch::Contains(reason));
}

TEST_CASE("no prefix of a schedule is accepted, nor a job of mixed operations", "[strategy]") {
  for (std::size_t length = 0; length + 1 < three_steps.size(); ++length) {
    REQUIRE_FALSE(parse_schedule(three_steps.substr(0, length)).has_value());
  }
  const Strategy strategy = optimal_strategy(2, scalar_costs);
  const Job ladder{{1, 1}};
  CHECK(Schedule::from_jobs(strategy, {}, {{ladder, Job{{0, 1}}, Job{{1, 0}}}}).has_value());
  for (const Job& bad : {Job{}, Job{{0, 1}, {1, 0}}}) {
    CHECK(Schedule::from_jobs(strategy, {}, {{ladder, bad}}).error().kind ==
          ScheduleError::Kind::malformed);
  }
}
