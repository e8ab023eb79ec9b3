// Layouts that spread an element over lanes in reduced radix.
#include <catch2/catch.hpp>

#include "subject.hpp"

using namespace isosimd;

namespace {

using Toy = Prime<"41">;
using FullWord = Prime<"0xffffffffffffffc5">;
using Mersenne = Prime<"0x7fffffffffffffffffffffffffffffff">;

using TwoWay = Fp<P511, Lanes<2, 4>, Radix<43>>;
using TwoWayWordByWord = Fp<P511, Lanes<2, 4>, Radix<43>, WordByWordReduction>;
using FourWaySike = Fp<P503, Lanes<4, 2>, Radix<51>>;
using FourWayNarrow = Fp<P434, Lanes<4, 2>, Radix<28>>;

/// Adds `digit` at limb position i of a double-length number, in every element.
template <class Layout>
void add_digit(auto& wide, int i, std::uint64_t digit) {
  int place = 0;
  for (; i >= Layout::Mod::count + Layout::vectors; i -= Layout::vectors) ++place;
  for (int element = 0; element < Layout::order.elements; ++element) {
    wide[i].lane[Layout::order.lane(element, place)] += digit;
  }
}

/// Example 2 of Ren, Suda and Suppakitpaisarn: four limbs of four bits.
template <class Policy>
std::uint64_t reduce_as_in_example(std::uint64_t t) {
  using Layout = detail::SpreadLimbs<detail::Modulus<Prime<"62207">, 4, 4>, 1, 3, RippleCarry>;
  detail::SpreadProduct<Layout>::Wide wide{};
  for (int i = 0; i < 8; ++i) add_digit<Layout>(wide, i, (t >> (4 * i)) & 15);
  Layout::Element result;
  detail::SpreadReduction<Layout, Policy>::reduce(result, wide);
  std::uint64_t value = 0;
  for (int i = 0; i < 6; ++i) value += result[i % 2].lane[i / 2] << (4 * i);
  return value;
}

}  // namespace

TEMPLATE_TEST_CASE("the papers' spread layouts agree with the oracle", "[field]", TwoWay,
                   TwoWayWordByWord, FourWaySike, FourWayNarrow) {
  test::check_layout(test::subject<TestType>());
}

TEMPLATE_TEST_CASE("spread layouts agree with the oracle side by side", "[field]",
                   (Fp<P511, SideBySide<Lanes<4, 2>>, Radix<29>>),
                   (Fp<P1020, SideBySide<Lanes<4, 2>>, Radix<52>>),
                   (Fp<P2047, SideBySide<Lanes<4, 2>>>),
                   (Fp<Mersenne, SideBySide<Lanes<2, 4>>, Radix<43>, SaturatingCarry>),
                   (Fp<FullWord, SideBySide<Lanes<8>>, Radix<52>>)) {
  test::check_layout(test::subject<TestType>());
}

TEMPLATE_TEST_CASE("short elements agree with the oracle", "[field]",
                   (Fp<Toy, Lanes<1, 3>, Radix<31>>),
                   (Fp<FullWord, Lanes<2, 4>, Radix<23>, KoggeStoneCarry, WordByWordReduction>)) {
  test::check_layout(test::subject<TestType>());
}

TEST_CASE("an element takes its share of the vectors", "[field]") {
  STATIC_REQUIRE(sizeof(TwoWay) == 3 * 64UL);
  STATIC_REQUIRE(sizeof(FourWaySike) == 5 * 64UL);
  STATIC_REQUIRE(sizeof(FourWayNarrow) == 8 * 64UL);
}

TEMPLATE_TEST_CASE("a mixed sum adds in even lanes and subtracts in odd ones", "[field]", TwoWay,
                   FourWayNarrow, (Fp<FullWord, Lanes<8>, Radix<52>>)) {
  using F = TestType;
  const F x = inverse(F::from_integer(3));
  const F y = -square(F::from_integer(0xfedc'ba98'7654'3210));
  const F mixed = mixed_add_sub(x, y - x) * x;
  for (std::size_t lane = 0; lane < F::lanes; ++lane) {
    const F expected = lane % 2 == 0 ? F(y * x) : F((x + x - y) * x);
    CHECK(mixed.lane(lane) == expected.lane(lane));
  }
}

TEMPLATE_TEST_CASE("spread reductions take pR - 1", "[field]", TwoWay, TwoWayWordByWord,
                   FourWaySike, FourWayNarrow) {
  using K = detail::BackendOf<TestType>;
  using P = typename K::Prime;
  auto upper = P::value;
  --upper[0];
  typename K::Wide wide{};
  for (int i = 0; i < K::Mod::count; ++i) {
    add_digit<K>(wide, i, detail::low_bits_mask(K::width));
    add_digit<K>(wide, K::Mod::count + i, detail::bit_field(upper, i * K::width, K::width));
  }
  typename K::Element result;
  K::reduce(result, wide);

  auto minus_inverse = P::value;
  detail::subtract_words(minus_inverse, detail::power_of_two_residue<P, -K::montgomery_bits>);
  for (std::size_t lane = 0; lane < K::lanes; ++lane) CHECK(K::read(result, lane) == minus_inverse);
}

TEST_CASE("the precomputed reduction follows the paper's Example 2", "[field]") {
  constexpr std::uint64_t p = 62207;
  STATIC_REQUIRE(detail::inverse_radix_power<Prime<"62207">, 4, 2>[0] == 243);
  STATIC_REQUIRE(detail::inverse_radix_power<Prime<"62207">, 4, 1>[0] == 3888);
  CHECK(reduce_as_in_example<PrecomputedReduction>(100'000'000) == 56200);
  CHECK(reduce_as_in_example<WordByWordReduction>(100'000'000) == 56200);

  // The example's low limbs are zero. These inputs use the constants.
  for (std::uint64_t t = (p << 16) - 1; t > 0; t = t * 6 / 7) {
    const std::uint64_t reduced = reduce_as_in_example<PrecomputedReduction>(t);
    REQUIRE(reduced < 3 * p);
    REQUIRE((reduced << 16) % p == t % p);
  }
}
