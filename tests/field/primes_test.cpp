// Primes of other sizes and shapes, against the oracle.
#include <catch2/catch.hpp>

#include "subject.hpp"

using namespace isosimd;

namespace {

using Toy = Prime<"41">;                           // 1 modulo 8, so square roots take the long way
using FullWord = Prime<"0xffffffffffffffc5">;      // no spare bit, and 2 is not a square
using JustOverALimb = Prime<"0x400000000000045">;  // 2^58 + 69: the top limb of radix 2^29 is 1

}  // namespace

TEMPLATE_TEST_CASE("a toy prime is right on every pair", "[field]",
                   (Fp<Toy, Lanes<4>, FloatRadix<47>>), (Fp<Toy, Lanes<3>, Radix<29>>),
                   (Fp<Toy, Lanes<1>, Radix<64>>)) {
  test::check_field_exhaustively(test::subject<TestType>());
  test::check_field(test::subject<TestType>());
}

TEST_CASE("rows are paired only as far as the columns have room", "[field]") {
  using P = Prime<"0xa0d2e82ca5e358392de9951d10b533e405ff396e226444b3b8f22b54a83b">;
  constexpr detail::FloatShape<P> shape(49);
  STATIC_REQUIRE(shape.count == 5);
  using Table = detail::PairedFoldTable<detail::Modulus<P, 49, 5>, double, shape.weight_products()>;
  STATIC_REQUIRE(Table::pairs == 1);
  test::check_field(test::subject<Fp<P, Lanes<2>, FloatRadix<49>>>());
}

TEMPLATE_TEST_CASE("every kind of layout has a default radix", "[field]", Lanes<1>, Lanes<4>,
                   (Lanes<1, 8>), (Lanes<2, 4>), (SideBySide<Lanes<4, 2>>)) {
  using F = Fp<JustOverALimb, TestType>;
  CHECK(F(F::from_integer(6) * F::from_integer(7)).lane(0) == typename F::Bytes{42});
}

TEMPLATE_TEST_CASE("a user's prime agrees with the oracle", "[field]",
                   (Fp<FullWord, Lanes<2>, FloatRadix<49>>), (Fp<FullWord, Lanes<1>, Radix<64>>),
                   (Fp<JustOverALimb, SideBySide<Lanes<4>>, Radix<29>>)) {
  test::check_field(test::subject<TestType>());
}
