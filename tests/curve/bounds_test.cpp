// Pairings, logarithms and points with y on a real prime, with each bound confirmed on the limbs.
#include <isosimd/field/named_primes.hpp>

#include "pairing_laws.hpp"
#include "support/checked.hpp"

using namespace isosimd;
using detail::Checked;

// A batch, and the packed backend of a single call.
TEMPLATE_TEST_CASE("no pairing, logarithm or point with y exceeds a bound", "[bounds]",
                   (Fp<P503, Lanes<2>, Radix<51>, Checked>),
                   (Fp<P503, SideBySide<Lanes<4>>, Radix<52>, Checked>)) {
  const auto a = Fp2<TestType>::from_integer(6);
  test::check_pairing_laws<2>(a, 15);
  test::check_pairing_laws<3>(a, 10);
}
