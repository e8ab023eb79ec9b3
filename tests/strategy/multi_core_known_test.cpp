// MultiCore against NIST's known answers, and the schedules that it ships with.
#include <protocol/sike/instances.hpp>
#include <protocol/sike/known_answers.hpp>

using namespace isosimd;
using namespace isosimd::detail::sike;
using insecure::Sike;

TEMPLATE_TEST_CASE("MultiCore regenerates NIST's known answers", "[sike][kat][native]", SikeP434,
                   SikeP503, SikeP610, SikeP751) {
  CHECK(test::regenerated_digest<Sike<TestType, MultiCore<2>>>(100) ==
        test::known_answer_digest(TestType::Prime::bits));
  // A schedule does not depend on the record, so the first few of them try all of it.
  const std::string start = test::regenerated_digest<Sike<TestType, MultiCore<2>>>(5);
  CHECK(test::regenerated_digest<Sike<TestType, MultiCore<3>>>(5) == start);
  CHECK(test::regenerated_digest<Sike<TestType, MultiCore<4>>>(5) == start);
}

TEST_CASE("every shipped schedule is valid, and shorter than the best under PCP", "[strategy]") {
  for (const auto& [kind, splits] : shipped_strategies) {
    CAPTURE(kind.degree, kind.steps, kind.cores, kind.fixed, kind.vector);
    detail::WordReader words(splits);
    const Strategy strategy = detail::read_strategy(words, kind.steps);
    REQUIRE((!words.error() && words.at_end()));

    const Schedule schedule = schedule_for(kind);
    const Workload workload = kind.workload(shipped_costs);
    const ChainOptions options{kind.cores, workload.shape.passengers};
    const Strategy pcp = optimal_strategy(kind.steps, workload.chain[0], options);
    CHECK(schedule.strategy() == strategy);
    CHECK(predict(schedule, workload).latency < strategy_cost(pcp, workload.chain, options));
  }
}

TEST_CASE("the search reproduces a shipped schedule", "[strategy]") {
  const ChainKind kind{.degree = 4, .steps = 108, .cores = 2, .fixed = true, .vector = true};
  CHECK(search(kind.workload(shipped_costs), shipped_search).schedule == schedule_for(kind));
}
