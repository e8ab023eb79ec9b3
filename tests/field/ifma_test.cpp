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
  test::check_layout(test::subject<TestType, true>());
}

TEMPLATE_TEST_CASE("complex products agree with real ones", "[field]",
                   (Fp<P503, Lanes<8>, Radix<51>>), (Fp<P434, Lanes<4>, Radix<52>>),
                   (Fp<P511, Lanes<8>, Radix<52>>)) {
  using F = TestType;
  using K = detail::BackendOf<F>;
  using detail::Access;
  STATIC_REQUIRE(K::can_multiply_complex(K::limits.reduced, K::limits.reduced));
  STATIC_REQUIRE(K::can_square_complex(K::limits.reduced));

  // Limbs that hold 2p - 2 make the real part of (i * largest)^2 as negative as it gets.
  auto below_p = F::Prime::value;
  --below_p[0];
  F largest;
  auto& limbs = Access::limbs(largest);
  for (std::size_t lane = 0; lane < F::lanes; ++lane) K::write(limbs, lane, below_p);
  K::add(limbs, limbs, limbs);
  K::carry(limbs, limbs);

  const std::array<F, 3> values{F::zero(), largest, inverse(F::from_integer(5))};
  for (std::size_t i = 0; i < 81; ++i) {
    const F &a = values[i % 3], &b = values[i / 3 % 3], &c = values[i / 9 % 3], &d = values[i / 27];
    F re = a;
    F im = b;
    auto& re_limbs = Access::limbs(re);
    auto& im_limbs = Access::limbs(im);
    K::multiply_complex(re_limbs, im_limbs, re_limbs, im_limbs, Access::limbs(c), Access::limbs(d));
    REQUIRE(re.to_bytes() == F(a * c - b * d).to_bytes());
    REQUIRE(im.to_bytes() == F(a * d + b * c).to_bytes());
    re = a;
    im = b;
    K::template square_complex<K::limits.reduced>(re_limbs, im_limbs, re_limbs, im_limbs);
    REQUIRE(re.to_bytes() == F(a * a - b * b).to_bytes());
    REQUIRE(im.to_bytes() == F(a * b + a * b).to_bytes());
  }
}

// The last two have 17 and 33 narrow limbs, so Karatsuba's method and both reductions split
// unevenly.
TEMPLATE_TEST_CASE("52-bit limbs in blocks agree with the oracle", "[field][large]",
                   (Fp<P1020, Lanes<8>, Radix<52>>), (Fp<P2047, Lanes<8>, Radix<52>>),
                   (Fp<P511, Lanes<8>, Radix<31>>), (Fp<P1020, Lanes<8>, Radix<31>>)) {
  test::check_layout(test::subject<TestType>());
}
