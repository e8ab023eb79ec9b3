// The default layouts of the larger CTIDH primes, against the oracle.

#include <catch2/catch.hpp>

#include "column_checks.hpp"
#include "subject.hpp"
#include "support/checked.hpp"

using namespace isosimd;

TEMPLATE_TEST_CASE("the large primes agree with the oracle", "[field]", Fp<P1020>, Fp<P2047>,
                   (Fp<P1020, Lanes<4>, Radix<28>>)) {
  test::check_field(test::subject<TestType>());
}

TEST_CASE("the reduction in blocks agrees with the oracle", "[field]") {
  using F = Fp<P4095, Lanes<4>, Radix<27>, detail::Checked>;
  test::check_layout(test::subject<F>());
  test::check_full_columns<F>();
}
