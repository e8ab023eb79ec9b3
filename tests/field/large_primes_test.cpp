// The default layouts of the larger CTIDH primes, against the oracle.
#include <catch2/catch.hpp>

#include "subject.hpp"

using namespace isosimd;

TEMPLATE_TEST_CASE("the large primes agree with the oracle", "[field]", Fp<P1020>, Fp<P2047>,
                   (Fp<P1020, Lanes<4>, Radix<28>>)) {
  test::check_field(test::subject<TestType>());
}
