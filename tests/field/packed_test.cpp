// Mixes and packed values in each place where ways can lie, beside the same sums of elements.
#include <isosimd/field/fp2_functions.hpp>

#include <array>
#include <catch2/catch.hpp>
#include <type_traits>

#include "packed_checks.hpp"
#include "support/seeded_random.hpp"

using namespace isosimd;
using namespace test;
using detail::Checked;

namespace {

constexpr Form a = Form::way(0), b = Form::way(1), c = Form::way(2), d = Form::way(3), none{};

using Roomy = Prime<"2^89-1">;
template <class F, std::size_t N>
std::array<F, N> some_elements() {
  support::SeededRandom random;
  std::array<F, N> elements;
  for (F& x : elements) x = F::random(random).value();
  return elements;
}

}  // namespace

TEST_CASE("forms that differ are different template arguments", "[packed]") {
  using G = Packed<Fp<Roomy, Lanes<1>>, 4>;
  STATIC_REQUIRE(!std::is_same_v<decltype(mix<a, b>(G())), decltype(mix<b, a>(G()))>);
  STATIC_REQUIRE(!std::is_same_v<decltype(mix<c, a, a, a>(G())), decltype(mix<d, a, a, a>(G()))>);
  STATIC_REQUIRE((3 * a - 16 * d).of(0) == 3);
  STATIC_REQUIRE((3 * a - 16 * d).of(3) == -16);
}

TEMPLATE_TEST_CASE("packed values compute as their ways would", "[packed]", (Fp<Roomy, Lanes<1>>),
                   (Fp2<Fp<Roomy, Lanes<2>, Radix<52>, Checked>>),
                   (Fp<Roomy, SideBySide<Lanes<4>>, FloatRadix<47>, Checked>),
                   (Fp2<Fp<Roomy, SideBySide<Lanes<4>>, Radix<28>, Checked>>),
                   (Fp<Roomy, SideBySide<Lanes<4, 2>>, Radix<28>, Checked>), OnMultiplier<Tight>,
                   OnMultiplier<Prime<"419">>, Fp2<OnMultiplier<ThreeTerms>>) {
  using F = TestType;
  const auto [w, x, y, z] = some_elements<F, 4>();
  Packed<F, 4> p(w, x, y, z);
  const Packed<F, 4, 2> sums = mix<a + b, a - b>(p);

  // A Hadamard transform, a blend, a product under a mix, and a sum too large for any factor.
  p = square(mix<a + c, b + d, a - c, b - d>(sums)) * (mix<-b, none>(sums) + mix<none, 2 * a>(p));
  p = mix<16 * b, a>(p * sums) - mix<d, c, b, a>(p) * mix<7 * a, -5 * b>(sums);
  const Eager<F> e[]{{w}, {x}, {y}, {z}};
  const Eager<F> s[]{e[0] + e[1], e[0] - e[1], e[2] + e[3], e[2] - e[3]};
  const Eager<F> t[]{square(s[0] + s[2]) * (-1 * s[1]), square(s[1] + s[3]) * (2 * e[0]),
                     square(s[0] - s[2]) * (-1 * s[3]), square(s[1] - s[3]) * (2 * e[2])};
  const auto result = p.unpacked();
  for (const std::size_t i : {0U, 2U}) {
    CHECK(same(result[i], 16 * t[i + 1] * s[i + 1] - 7 * t[3 - i] * s[i]));
    CHECK(same(result[i + 1], t[i] * s[i] + 5 * t[2 - i] * s[i + 1]));
  }

  // Every way reads its old neighbour, and a named mix holds the values that it had.
  Packed<F, 2> q(w, x);
  Packed<F, 2, 2> r = q;
  const auto exchanged = lazy(mix<b, a>(q));
  q = mixed_add_sub(mix<b, a>(q), q);
  r = mix<b + a, b - a>(r);
  Packed<F, 2> other = exchanged;
  conditional_swap(F::Mask::all(), q, other);
  conditional_swap(typename F::Mask(), q, other);
  CHECK(same(q.unpacked()[0], e[1]));
  CHECK(same(other.unpacked()[1], s[1]));
  CHECK(same(r.unpacked()[1], e[1] - e[0]));
}

TEMPLATE_TEST_CASE("a mix moves between the lanes of any field", "[packed]",
                   (Fp<Roomy, Lanes<4>, FloatRadix<47>, Checked>),
                   (Fp<Tight, Lanes<8>, Radix<52>, Checked>), (Fp<Roomy, Lanes<4>, Radix<64>>),
                   (Fp<Roomy, Lanes<4, 2>, Radix<28>, InterleavedElements>),
                   (Fp2<Fp<Roomy, Lanes<8>, Radix<28>>, ComplexLanes<2>>)) {
  using F = TestType;
  const auto [x, y] = some_elements<F, 2>();
  const F mixed = mix<c - 2 * b, a, none, -d>(x + y) - mix<b, a>(y);
  const auto lane = [](const F& of, std::size_t i) { return Eager<F>{F::broadcast(of, i)}; };
  const F sum = x + y;
  for (std::size_t i = 0; i < F::lanes; i += 4) {
    CHECK(same(lane(mixed, i).value, lane(sum, i + 2) - 2 * lane(sum, i + 1) - lane(y, i + 1)));
    CHECK(same(lane(mixed, i + 1).value, lane(x, i)));
    CHECK(same(lane(mixed, i + 2).value, -1 * lane(y, i + 3)));
    CHECK(same(lane(mixed, i + 3).value, -1 * lane(sum, i + 3) - lane(y, i + 2)));
  }
}

TEST_CASE("an offset in one lane alone is not lost", "[packed]") {
  // Its constant has no first lane, which g++ 12 folds to zero unless it is loaded as a vector.
  using F = Fp2<Fp<P434, Lanes<4>, Radix<52>>, ComplexLanes<4>>;
  CHECK(same(F(F::from_integer(3, 4) * F::from_integer(5, 7)), {F::from_integer(-13, 41)}));
}

TEST_CASE("lanes that repeat a way go on repeating it", "[packed]") {
  using F = Fp2<OnMultiplier<ThreeTerms>>;
  const auto [x, y] = some_elements<F, 2>();
  const Packed<F, 2> p(x, y);
  CHECK(same(Packed<F, 2>(mix<3 * a, b, c, d>(p) * p).unpacked()[0], 3 * square(Eager<F>{x})));
  CHECK(same(Packed<F, 2>(mix<13 * a, b, c, d>(p) * p).unpacked()[0], 13 * square(Eager<F>{x})));
}
