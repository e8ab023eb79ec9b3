// The reductions in lanes on their own: the paper's examples, and inputs at the edges of T < p * R.
#include <isosimd/field/field.hpp>

#include <catch2/catch.hpp>

#include "reduction_checks.hpp"

using namespace isosimd;
using namespace isosimd::detail;
using test::Integer;

namespace {

std::uint64_t limb_of(const Integer& t, int width, int i, bool last = false) {
  return static_cast<std::uint64_t>((t >> (width * i)) & low_bits_mask(last ? 64 : width));
}

/// A reduction of one element per lane, whose input has `Columns` columns.
template <class Reducer, class Wide, int Width, int Count, int Columns>
Integer reduce_limbs(const Integer& t) {
  Wide wide{};
  for (int c = 0; c < Columns; ++c) wide[c].lane[1] = limb_of(t, Width, c, c + 1 == Columns);
  Limbs<typename Wide::Vector, Count> result;
  Reducer::reduce(result, wide);
  Integer value = 0;
  for (int i = Count - 1; i >= 0; --i) value = (value << Width) + result[i].lane[1];
  return value;
}

template <class P, int Width, class Policy>
void check_limbs() {
  using K = BackendOf<Fp<P, Lanes<2>, Radix<Width>, Policy>>;
  constexpr int count = K::Element::size;
  const Integer p = test::integer_of(P::value);
  CAPTURE(P::bits, Width);
  test::check_reduction(p, K::montgomery_bits, 2 * p + p / 64,
                        reduce_limbs<K, typename K::Wide, Width, count, 2 * count - (Width <= 30)>);
}

template <class P, class Layout, class... Policies>
void check_full_words() {
  using K = BackendOf<Fp<P, Layout, Radix<64>, Policies...>>;
  const Integer p = test::integer_of(P::value);
  CAPTURE(P::bits, K::order.places);
  test::check_reduction(p, K::montgomery_bits, p, [](const Integer& t) {
    typename K::Element halves[2]{};
    for (int i = 0; i < 2 * K::order.limbs(); ++i) {
      K::order.limb(halves[i / K::order.limbs()], K::lanes - 1, i % K::order.limbs()) =
          limb_of(t, 64, i);
    }
    typename K::Wide wide;
    for (int v = 0; auto& column : wide.columns) {
      column = column.of(halves[v / K::order.vectors][v % K::order.vectors]);
      ++v;
    }
    typename K::Element result;
    K::reduce(result, wide);
    return test::integer_of(K::read(result, K::lanes - 1));
  });
}

template <class P, int... Widths>
constexpr bool karatsuba_fits =
    (LaneKaratsubaReduction<P, 2, Widths, unsigned_limb_count<P>(Widths)>::fits && ...);

/// 2^8 * 243 - 1, in four limbs of four bits.
using Example = Prime<"62207">;
using ExampleWide = Limbs<IntegerVector<2>, 7>;

}  // namespace

TEST_CASE("Example 2 of Ren, Suda and Suppakitpaisarn", "[field]") {
  // The paper gives M1 and M2 in the wrong order.
  STATIC_REQUIRE(inverse_radix_power<Example, 4, 2>[0] == 243);
  STATIC_REQUIRE(inverse_radix_power<Example, 4, 1>[0] == 3888);
  using Reducer = Folding<detail::Modulus<Example, 4, 4>, Int32Product<2, 4, 4>>;
  constexpr auto reduce = reduce_limbs<Reducer, ExampleWide, 4, 4, 7>;
  CHECK(reduce(100000000) == 56200);
  // The example's two low limbs are zero. These are not, so they need the constants.
  CHECK(reduce(100000000 + 0x21) * 65536 % 62207 == (100000000 + 0x21) % 62207);
}

TEST_CASE("Example 3 of Ren, Suda and Suppakitpaisarn", "[field]") {
  STATIC_REQUIRE(KaratsubaShape<Example, 4, 4>::exponent == 8);
  STATIC_REQUIRE(KaratsubaShape<Example, 4, 4>::factor[0] == 243);
  using Reducer = LaneKaratsubaReduction<Example, 2, 4, 4>;
  CHECK(reduce_limbs<Reducer, ExampleWide, 4, 4, 7>(100000000) == 56200);
}

TEST_CASE("the Karatsuba reduction in lanes is right at the edges", "[field]") {
  check_limbs<P434, 26, KaratsubaReduction>();  // an odd number of limbs
  check_limbs<P751, 29, KaratsubaReduction>();  // F is two bits longer than half of them
  check_limbs<P434, 51, KaratsubaReduction>();
  check_limbs<P503, 52, KaratsubaReduction>();
}

TEST_CASE("the Karatsuba reduction takes SIKE's primes, and not CSIDH's", "[field]") {
  STATIC_REQUIRE(karatsuba_fits<P434, 29, 51, 52>);
  STATIC_REQUIRE(karatsuba_fits<P503, 29, 51, 52>);
  STATIC_REQUIRE(karatsuba_fits<P610, 29, 51, 52>);
  STATIC_REQUIRE(karatsuba_fits<P751, 29, 51, 52>);
  STATIC_REQUIRE_FALSE(karatsuba_fits<P511, 29>);
}

TEST_CASE("the other reductions in lanes are right at the edges", "[field]") {
  check_limbs<P434, 28, WordByWordReduction>();
  check_limbs<P434, 28, PrecomputedReduction>();
  check_limbs<P511, 52, WordByWordReduction>();
  check_limbs<P511, 52, PrecomputedReduction>();
  check_limbs<Prime<"2^127-1">, 51, PrecomputedReduction>();  // the fewest limbs
}

TEST_CASE("full words in lanes reduce fully at the edges", "[field]") {
  using NoSpareBit = Prime<"0xffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff43">;
  check_full_words<P511, Lanes<1, 8>>();
  check_full_words<P511, Lanes<1, 8>, WordByWordReduction, KoggeStoneCarry>();
  check_full_words<P434, Lanes<2, 2>, RippleCarry>();
  check_full_words<NoSpareBit, Lanes<1, 2>>();
  check_full_words<NoSpareBit, Lanes<2>, PrecomputedReduction>();
}
