// SQIsign's levels 3 and 5. level1_test.cpp also has what does not depend on the level.
#include <catch2/catch.hpp>

#include "level.hpp"

using namespace isosimd;
using namespace test::sqisign;

namespace {

std::array<Level, 2> levels() { return {level_of<Sqisign3>(3), level_of<Sqisign5>(5)}; }

// The radix that measures fastest for each prime.
static_assert(detail::best_int32_width<P505>() == 29 && detail::best_int32_width<P669>() == 29);

}  // namespace

TEST_CASE("levels 3 and 5 verify their own cases", "[own]") {
  for (const Level& level : levels()) {
    const std::vector<Case> cases = own_cases(level);
#ifdef ISOSIMD_TEST_BRIEF
    check_alone(level, {cases.front()});
    check_in_batch(level, {cases.begin(), cases.begin() + std::ptrdiff_t(level.lanes)}, 0);
#else
    check_everywhere(level, cases);
#endif
  }
}

TEST_CASE("the primes of levels 3 and 5 pass the self-test") {
  CHECK(self_test<P505>());
  CHECK(self_test<P669>());
}

TEST_CASE("levels 3 and 5 give every vector its verdict, alone and in every lane") {
  for (const Level& level : levels()) check_everywhere(level, vector_cases(level));
}

TEST_CASE("levels 3 and 5 verify on a small stack", "[native]") {
  for (const Level& level : levels()) check_small_stack(level);
}

#ifndef ISOSIMD_TEST_BRIEF
TEST_CASE("levels 3 and 5 have their fixed bases") {
  // From a computation with Python's integers.
  CHECK(digest_of_basis_at_zero<Sqisign3>() == "1fcd452f5e1fe9bd5290d4e23c1924ec");
  CHECK(digest_of_basis_at_zero<Sqisign5>() == "21ada870fa0c2ee261c888ac6f8795be");
}
#endif
