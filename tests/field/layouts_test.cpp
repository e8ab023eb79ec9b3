// Each lane-per-element layout of the CSIDH prime, against the oracle.
#include <catch2/catch.hpp>

#include "subject.hpp"

using namespace isosimd;

TEMPLATE_TEST_CASE("p511 agrees with the oracle", "[field]", (Fp<P511, Lanes<4>, FloatRadix<47>>),
                   (Fp<P511, Lanes<8>, FloatRadix<47>>), (Fp<P511, Lanes<4>, Radix<29>>),
                   (Fp<P511, Lanes<8>, Radix<29>>), (Fp<P511, Lanes<1>, Radix<64>>),
                   (Fp<P511, SideBySide<Lanes<4>>, FloatRadix<47>>)) {
  test::check_field(test::subject<TestType, true>());
}
