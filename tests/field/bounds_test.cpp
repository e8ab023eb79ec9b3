// The oracle's worst cases on each kind of backend, with every bound confirmed on the real limbs.

#include <catch2/catch.hpp>

#include "fp2_checks.hpp"
#include "subject.hpp"
#include "support/checked.hpp"

using namespace isosimd;
using detail::Checked;

TEMPLATE_TEST_CASE("no field formula exceeds a bound", "[bounds]",
                   (Fp<P511, Lanes<4>, FloatRadix<47>, Checked>),
                   (Fp<P511, Lanes<4>, Radix<29>, Checked>),
                   (Fp<P511, Lanes<2>, Radix<52>, Checked>),
                   (Fp<P511, Lanes<1>, Radix<64>, Checked>),
                   (Fp<P511, SideBySide<Lanes<4>>, FloatRadix<47>, Checked>),
                   (Fp<P511, Lanes<1, 4>, Radix<43>, Checked>),
                   (Fp<P434, Lanes<2, 2>, Radix<28>, Checked>)) {
  test::check_layout(test::subject<TestType, true>());
}

TEMPLATE_TEST_CASE("no formula of Fp2 exceeds a bound", "[bounds]",
                   (Fp2<Fp<P434, Lanes<4>, Radix<28>, Checked>>),
                   (Fp2<Fp<P434, Lanes<4>, Radix<28>, Checked>, ComplexLanes<2>>),
                   (Fp2<Fp<P434, Lanes<4>, Radix<52>, Checked>, ComplexLanes<4>>),
                   (Fp2<Fp<P434, Lanes<4>, Radix<52>, Checked>>)) {
  test::check_complex_field(test::complex_subject<TestType, true>());
}
