// Fp2 over the 32-bit multiplier, doubles and words, and the reduction for 2^e * f - 1.
#include <catch2/catch.hpp>
#include <support/counting_backend.hpp>

#include "fp2_checks.hpp"

using namespace isosimd;

namespace {

// 5 * 2^248 - 1 and 27 * 2^500 - 1, of SQIsign.
using P251 = Prime<"0x4ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff">;
using P505 = Prime<
    "0x1affffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff"
    "fffffffffffffffffffffffffffffffffff">;
using Shapeless = Prime<"0xffffffffffffff43">;
using Toy = Prime<"431">;

static_assert(detail::low_ones<P251> == 248 && detail::low_ones<P505> == 500);
// The special reduction multiplies by the one limb of p + 1 that is not zero.
static_assert(detail::Int32Parts<P251, 4, 29>::Fastest::terms == 1);

}  // namespace

TEMPLATE_TEST_CASE("the special reduction agrees with the oracle", "[fp2]",
                   (Fp<P505, Lanes<4>, Radix<28>>), (Fp<P751, Lanes<4>, Radix<28>>)) {
  test::check_field(test::subject<TestType>());
}

// p503 has room for no lazy sum in a product, and p751 for no large one.
TEMPLATE_TEST_CASE("Fp2 agrees with the oracle", "[fp2]", (Fp2<Fp<P503, Lanes<4>, Radix<29>>>),
                   (Fp2<Fp<P751, Lanes<4>, Radix<28>>>),
                   (Fp2<Fp<Shapeless, Lanes<3>, Radix<30>>>)) {
  test::check_complex_field(test::complex_subject<TestType>());
}

TEST_CASE("formulas with integers agree with the oracle", "[fp2]") {
  test::check_field(test::subject<Fp<P251, Lanes<4>, Radix<29>>, true>());
}

TEMPLATE_TEST_CASE("Fp2 with integers and base elements agrees with the oracle", "[fp2]",
                   (Fp2<Fp<P251, Lanes<4>, Radix<29>>>),
                   (Fp2<Fp<P751, SideBySide<Lanes<4>>, Radix<28>>>), (Fp2<Fp<Shapeless, Lanes<1>>>),
                   (Fp2<Fp<Toy, Lanes<4>, FloatRadix<47>>, ComplexLanes<2>>)) {
  test::check_complex_field(test::complex_subject<TestType, true>());
}

TEST_CASE("Fp2 refuses a part that is not below p, in its own lane", "[fp2]") {
  using F = Fp2<Fp<Toy, Lanes<4>, FloatRadix<47>>, ComplexLanes<2>>;
  static_assert(F::lanes == 2);
  const F::Bytes good{1, 0, 0xae, 1};
  for (const F::Bytes bad : {F::Bytes{0xaf, 1, 1, 0}, F::Bytes{1, 0, 0xaf, 1}}) {
    CHECK(F::from_bytes({good, bad}).error() == Error::not_canonical);
    const auto [value, valid] = F::from_bytes_masked({good, bad});
    CHECK(declassify(valid) == 0b01);
    CHECK(value.to_bytes() == std::array{good, F::Bytes{}});
    CHECK(F::broadcast(value).lane(1) == good);
    CHECK(convert<Fp2<Fp<Toy, Lanes<1>>>>(value).lane(0) == good);
  }
  CHECK(F(square(F::from_integer(0, 1))).lane(0) == F(-F::one()).lane(0));
  CHECK(pow(F::from_integer(2, 3), 431).lane(1) == F::from_integer(2, 428).lane(1));
}

TEST_CASE("a sum of products in Fp2 takes two reductions", "[fp2]") {
  using F = Fp2<Fp<Shapeless, Lanes<4>, Radix<26>, test::Counted>>;
  F a = F::from_integer(2, 3);
  CHECK(test::count_operations([&] { a = square(a + a); }) ==
        test::OperationCounts{.products = 2, .reductions = 2});
  CHECK(test::count_operations([&] { a = a * a - a * (a + a); }) ==
        test::OperationCounts{.products = 8, .reductions = 2});
}
