// The lane-per-element layouts of the 52-bit multiplier, against the oracle.
#include <catch2/catch.hpp>

#include "subject.hpp"

using namespace isosimd;

namespace {

using Toy = Prime<"41">;
using OneFullLimb = Prime<"0xfffffffffffd1">;  // 2^52 - 47: R must grow by a limb

}  // namespace

TEMPLATE_TEST_CASE("52-bit limbs agree with the oracle", "[field]", (Fp<P511, Lanes<8>, Radix<52>>),
                   (Fp<P503, Lanes<8>, Radix<51>>), (Fp<P434, Lanes<4>, Radix<52>>),
                   (Fp<Toy, Lanes<3>, Radix<52>>), (Fp<OneFullLimb, Lanes<2>, Radix<52>>)) {
  test::check_layout(test::subject<TestType>());
}

// The last has 17 narrow limbs, so both Karatsuba's method and the reduction split unevenly.
TEMPLATE_TEST_CASE("52-bit limbs in blocks agree with the oracle", "[field][large]",
                   (Fp<P1020, Lanes<8>, Radix<52>>), (Fp<P2047, Lanes<8>, Radix<52>>),
                   (Fp<P511, Lanes<8>, Radix<31>>)) {
  test::check_layout(test::subject<TestType>());
}
