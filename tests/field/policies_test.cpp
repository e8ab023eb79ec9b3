// Whole fields with full words in lanes, and with each kind of policy, against the oracle.
#include <catch2/catch.hpp>

#include "subject.hpp"

using namespace isosimd;

TEMPLATE_TEST_CASE("full words in lanes agree with the oracle", "[field]",
                   (Fp<P511, Lanes<1, 8>, Radix<64>>), (Fp<P511, Lanes<4>, Radix<64>>),
                   (Fp<P434, SideBySide<Lanes<2, 2>>, Radix<64>, InterleavedElements>)) {
  test::check_field(test::subject<TestType>());
}

TEMPLATE_TEST_CASE("the order of equation (5) agrees with the oracle", "[field]",
                   (Fp<P511, Lanes<2, 4>, Radix<43>, InterleavedElements, RippleCarry>),
                   (Fp<P1020, Lanes<2, 2>, Radix<28>, PopcountCarry, InterleavedElements>)) {
  test::check_layout(test::subject<TestType>());
}

TEMPLATE_TEST_CASE("the Karatsuba reduction agrees with the oracle", "[field]",
                   (Fp<P503, Lanes<4>, Radix<29>, KaratsubaReduction>),
                   (Fp<P503, Lanes<2>, Radix<51>, KaratsubaReduction>)) {
  test::check_field(test::subject<TestType>());
}
