// Arguments and moduli at the edges of the interface.
#include <isosimd/field/field.hpp>
#include <isosimd/field/fp2.hpp>
#include <isosimd/field/self_test.hpp>

#include <catch2/catch.hpp>
#include <cstdint>
#include <limits>
#include <tuple>

#include "support/child.hpp"

using namespace isosimd;

namespace {

using Small = Prime<"103">;
using Layouts = std::tuple<Fp<Small>, Fp<Small, Lanes<1>>, Fp<Small, SideBySide<Lanes<4>>>,
                           Fp<Small, SideBySide<Lanes<2>>, Radix<29>>>;

int number(const auto& x) { return x.lane(0)[0]; }

template <class P>
bool seems_prime() {
  return detail::has_prime_modulus<Fp<P, Lanes<1>>>();
}

}  // namespace

TEST_CASE("this build passes its self-test") { CHECK(self_test()); }

TEMPLATE_LIST_TEST_CASE("assign_together reads every operand before it writes", "[field]",
                        Layouts) {
  using F = TestType;
  F re = F::from_integer(2);
  F im = F::from_integer(3);
  const F c = F::from_integer(5);
  const F d = F::from_integer(7);
  assign_together(std::tie(re, im), re * c - im * d, re * d + im * c);
  CHECK(std::pair(number(re), number(im)) == std::pair(103 - 11, 29));
  assign_together(std::tie(re, im), im, re);
  CHECK(std::pair(number(re), number(im)) == std::pair(29, 92));
  assign_together(std::tie(re, im), im + c, square(re));
  CHECK(std::pair(number(re), number(im)) == std::pair(97, 29 * 29 % 103));

  using C = Fp2<F>;
  C x = C::from_integer(2);
  C y = C::from_integer(3);
  assign_together(std::tie(x, y), x * y, square(x) + y);
  CHECK(x.to_bytes() == C::from_integer(6).to_bytes());
  CHECK(y.to_bytes() == C::from_integer(7).to_bytes());
}

TEST_CASE("integers of every type keep their value and their sign", "[field]") {
  using F = Fp<Small>;
  CHECK(number(F::from_integer(-3)) == 100);
  CHECK(number(F::from_integer(std::int8_t{-128})) == 78);
  CHECK(number(F::from_integer(std::numeric_limits<std::int64_t>::min())) == 24);
  CHECK(number(F::from_integer(~std::uint64_t{0})) == 54);
  CHECK(number(F::from_integer(detail::DoubleWord{1} << 100)) == 26);
  CHECK(Fp2<F>::from_integer(-3).to_bytes() == Fp2<F>::from_integer(100).to_bytes());

  const F two = F::from_integer(2);
  CHECK(number(pow(two, -1)) == 52);
  CHECK(number(pow(two, std::int8_t{-3})) == 13);
  CHECK(number(pow(F::zero(), -1)) == 0);
  CHECK(pow(Fp2<F>::from_integer(2), -1).to_bytes() == Fp2<F>::from_integer(52).to_bytes());
}

TEST_CASE("a bit-field serves as an integer", "[field]") {
  using F = Fp<Small, Lanes<1>>;
  struct {
    int field : 4 = -3;
  } bits;
  CHECK(number(F::from_integer(bits.field)) == 100);
  CHECK(number(pow(F::from_integer(2), bits.field)) == 13);
}

TEST_CASE("composites that fool half of the primality test are found", "[field]") {
  CHECK(seems_prime<Prime<"3">>());
  CHECK(seems_prime<Prime<"5">>());
  CHECK(seems_prime<Prime<"0xffffffffffffffc5">>());
  CHECK_FALSE(seems_prime<Prime<"2047">>());                 // a strong pseudoprime to base 2
  CHECK_FALSE(seems_prime<Prime<"3825123056546413051">>());  // and to every base up to 23
  CHECK_FALSE(seems_prime<Prime<"1194649">>());              // and a square, 1093^2
  CHECK_FALSE(seems_prime<Prime<"5777">>());                 // a strong Lucas pseudoprime
}

TEST_CASE("a composite modulus gives a ring, without inverses or roots", "[field][native]") {
  using Ring = Fp<Prime<"1000006000009">, Lanes<1>>;  // 1000003^2
  const Ring root = Ring::from_integer(1000003);
  CHECK(declassify(is_zero(square(root))).all());
  CHECK(number(pow(Ring::from_integer(3), 4)) == 81);
  const auto cause = Catch::Contains("the modulus is not prime");
  CHECK_THAT(support::last_words([&] { static_cast<void>(sqrt(root)); }), cause);
  CHECK_THAT(support::last_words([&] { static_cast<void>(inverse(root)); }), cause);
  CHECK_THAT(support::last_words([&] { static_cast<void>(is_square(root)); }), cause);
}
