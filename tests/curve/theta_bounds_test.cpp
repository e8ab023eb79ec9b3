// Isogenies between products, with each bound confirmed on the limbs.
#include "kani_answers.hpp"
#include "support/checked.hpp"

using namespace isosimd;
using detail::Checked;

// The 32-bit multiplier; IFMA with so few spare bits that a Hadamard transform is reduced before
// its square; and the packed backend of a single call.
TEMPLATE_TEST_CASE("no formula of a theta chain exceeds a bound", "[bounds]",
                   (Fp<test::KaniPrime, Lanes<2>, Radix<29>, Checked>),
                   (Fp<test::KaniPrime, Lanes<2>, Radix<42>, Checked>),
                   (Fp<test::KaniPrime, SideBySide<Lanes<4>>, Radix<52>, Checked>)) {
  test::check_known_chains<Fp2<TestType>>();
}
