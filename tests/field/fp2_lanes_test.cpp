// The lane layouts of Cheng, Fotiadis, Großschädl and Ryan, against the oracle.
#include <catch2/catch.hpp>

#include "fp2_checks.hpp"

using namespace isosimd;

using Eight = Fp<P503, Lanes<8>, Radix<51>>;

TEMPLATE_TEST_CASE("Fp2 over whole lanes agrees with the oracle", "[fp2]", (Fp2<Eight>),
                   (Fp2<Eight, ComplexLanes<2>>), (Fp2<Eight, ComplexLanes<4>>)) {
  constexpr bool is_default = TestType::lanes == 8;
  test::check_complex_field(test::complex_subject<TestType, is_default>());
}

TEMPLATE_TEST_CASE("Fp2 over two lanes an element agrees with the oracle", "[fp2]",
                   (Fp2<Fp<P503, Lanes<4, 2>, Radix<51>>>),
                   (Fp2<Fp<P503, Lanes<4, 2>, Radix<51>>, ComplexLanes<2>>),
                   (Fp2<Fp<P434, SideBySide<Lanes<4, 2>>, Radix<28>>>)) {
  constexpr bool is_side_by_side = TestType::ways > 1;
  test::check_complex_field(test::complex_subject<TestType, is_side_by_side>());
}

TEST_CASE("Fp2 over lanes follows the order of interleaved elements", "[fp2]") {
  using Base = Fp<Prime<"0x8a8d67b5ffffffff">, Lanes<4, 2>, Radix<28>, InterleavedElements>;
  test::check_complex_field(test::complex_subject<Fp2<Base, ComplexLanes<2>>>());
}
