// Ladders, and isogenies of degree 2^e and 3^e, over a toy Fp2.
#include <isosimd/curve/chain.hpp>
#include <isosimd/detail/sike/fixed_ladder.hpp>
#include <isosimd/detail/sike/points.hpp>

#include <catch2/catch.hpp>
#include <protocol/sike/toy.hpp>
#include <support/hex.hpp>

using namespace isosimd;
using test::ToySike;

namespace {

using Packed = Fp2<Fp<ToySike::Prime, Lanes<4>, Radix<28>>, Ways<2>>;
using Spread = Fp2<Fp<ToySike::Prime, SideBySide<Lanes<4>>, Radix<28>>>;

template <class Mask>
bool all(const Mask& mask) {
  return declassify(mask).all();
}

template <unsigned L, class F>
Basis<F> torsion_basis() {
  Basis<F> basis;
  detail::sike::load_basis<ToySike, L>(basis);
  return basis;
}

template <class F>
F affine(const Point<F>& p) {
  return p.x * inverse(p.z);
}

template <unsigned L, class F>
Point<F> times_power(Point<F> p, const Curve<F>& e, std::size_t exponent) {
  for (std::size_t i = 0; i < exponent; ++i) p = L == 2 ? doubled(p, e) : tripled(p, e);
  return p;
}

/// Compares a chain with its steps of degree L, taken one by one.
template <unsigned L, class F>
void check_chain(std::size_t exponent, std::size_t passengers) {
  CAPTURE(L, exponent, passengers);
  constexpr std::size_t order = L == 2 ? ToySike::e2 : ToySike::e3;
  const auto start = Curve<F>::from_coefficient(F::from_integer(6));
  const Point<F> generator{torsion_basis<L, F>().p, F::one()};
  Point<F> kernel = times_power<L>(generator, start, order - exponent);
  const auto other = torsion_basis<5 - L, F>();
  std::vector<Point<F>> points{
      {other.p, F::one()}, {other.q, F::one()}, {other.difference, F::one()}, kernel};
  points.resize(passengers, points[0]);
  const auto [codomain, valid] = isogeny_chain<L>(start, kernel, exponent, points);
  CHECK(all(valid));

  Curve<F> curve = start;
  for (std::size_t left = exponent; left > 0; --left) {
    SmallIsogeny<L, F> step;
    step.generate(times_power<L>(kernel, curve, left - 1), curve);
    step.push(kernel);
  }
  CHECK(all(equal(j_invariant(codomain), j_invariant(curve))));
  if (passengers < 4) return;
  const Basis<F> image{affine(points[0]), affine(points[1]), affine(points[2])};
  CHECK(all(equal(image.coefficient(), codomain.coefficient())));
  CHECK(all(is_zero(points[3].z) & ~is_zero(points[3].x)));
  for (std::size_t i = 4; i < passengers; ++i) CHECK(all(equal(affine(points[i]), image.p)));
}

}  // namespace

TEMPLATE_TEST_CASE("the ladders agree with affine arithmetic", "[curve]", Packed, Spread) {
  using F = TestType;
  const F a = F::from_integer(6);
  const std::array<std::uint8_t, 5> k{0x67, 0x45, 0x23, 0x01,
                                      0xfe};  // Bits from 33 on are ignored.
  const std::array<std::uint8_t, 5> zero{};
  Scalars<F::lanes> scalars;
  scalars.fill(zero);
  scalars[0] = k;
  // P + [0x1234567]Q, by the chord and tangent law.
  const auto check = [&](const Basis<F>& basis, const F& expected) {
    const F want = select(F::Mask::from_bits(1), expected, basis.p);
    CHECK(all(equal(affine(three_point_ladder(basis, a, scalars, 33)), want)));
    CHECK(all(equal(affine(detail::FixedLadder<F, 33>(basis, a)(scalars)), want)));
    CHECK(all(equal(basis.coefficient(), a)));
  };
  check(torsion_basis<2, F>(), F::from_integer(0x11fbc4f38e3d1c5, 0x843b86a28a05fe5));
  check(torsion_basis<3, F>(), F::from_integer(0x5f9241ef7d5673d0, 0x2e25138919b69257));
}

TEMPLATE_TEST_CASE("tripling is doubling and adding", "[curve]", Packed, Spread) {
  using F = TestType;
  const auto curve = Curve<F>::from_coefficient(F::from_integer(6));
  const Point<F> p{F::from_integer(5, 7), F::from_integer(2, 9)};
  CHECK(all(equal(affine(tripled(p, curve)), affine(differential_sum(doubled(p, curve), p, p)))));
}

TEMPLATE_TEST_CASE("a chain is the composition of its steps", "[curve]", Packed, Spread) {
  for (std::size_t exponent = 0; exponent <= ToySike::e3; ++exponent) {
    check_chain<2, TestType>(exponent, 4 + exponent % 6);
    check_chain<3, TestType>(exponent, 4 + exponent % 6);
  }
  check_chain<2, TestType>(ToySike::e2, 0);
  check_chain<3, TestType>(ToySike::e3, 0);
}

TEST_CASE("a chain reports the lanes whose kernel is wrong", "[curve]") {
  using F = Packed;
  const auto curve = Curve<F>::from_coefficient(F::from_integer(6));
  const auto second_is_bad = [&]<unsigned L>(const F& x, std::size_t exponent) {
    const Point<F> good = times_power<L>(Point<F>{torsion_basis<L, F>().p, F::one()}, curve,
                                         (L == 2 ? ToySike::e2 : ToySike::e3) - exponent);
    Point<F> kernel{x, F::one()};
    conditional_assign(F::Mask::from_bits(1), kernel, good);
    return declassify(isogeny_chain<L>(curve, kernel, exponent).valid) == 0b01;
  };
  const Point<F> p2{torsion_basis<2, F>().p, F::one()};
  const Point<F> q2{torsion_basis<2, F>().q, F::one()};
  const Point<F> p3{torsion_basis<3, F>().p, F::one()};
  // Orders that are too large, too small or foreign. A kernel may contain (0, 0).
  CHECK(second_is_bad.operator()<2>(p2.x, ToySike::e2 - 1));
  CHECK(second_is_bad.operator()<2>(affine(doubled(p2, curve)), ToySike::e2));
  CHECK(second_is_bad.operator()<2>(p3.x, ToySike::e2));
  CHECK(all(isogeny_chain<2>(curve, q2, ToySike::e2).valid));
  CHECK(all(isogeny_chain<2>(curve, doubled(q2, curve), ToySike::e2 - 1).valid));
  CHECK(second_is_bad.operator()<3>(p3.x, ToySike::e3 - 1));
  CHECK(second_is_bad.operator()<3>(affine(tripled(p3, curve)), ToySike::e3));
  CHECK(second_is_bad.operator()<3>(F::zero(), ToySike::e3));
}

TEST_CASE("SIKE's chains refuse a kernel that contains (0, 0)", "[curve]") {
  using F = Packed;
  const auto basis = torsion_basis<2, F>();
  for (const std::size_t exponent : {ToySike::e2, ToySike::e2 - 1}) {
    auto curve = Curve<F>::from_coefficient(F::from_integer(6));
    const Point<F> generator{select(F::Mask::from_bits(1), basis.p, basis.q), F::one()};
    const Point<F> kernel = times_power<2>(generator, curve, ToySike::e2 - exponent);
    const Curve<F> expected = isogeny_chain<2>(curve, kernel, exponent).codomain;
    std::array<detail::Chain<F>, 1> chain{{{&curve, &kernel, {}}}};
    detail::walk_chains<2, F, 1>(chain, exponent, detail::chain_strategy<2, F, 1>(exponent, 0));
    CHECK(declassify(chain[0].valid) == 0b01);
    // Where both accept a kernel, they end on the same model.
    CHECK(declassify(equal(curve.coefficient(), expected.coefficient()))[0]);
  }
}

TEST_CASE("j-invariants are the known ones", "[curve]") {
  const auto j = [](std::uint64_t a) {
    return j_invariant(Curve<Packed>::from_coefficient(Packed::from_integer(a)));
  };
  CHECK(all(equal(j(0), Packed::from_integer(1728))));
  CHECK(all(equal(j(6), Packed::from_integer(287496))));
  CHECK(all(is_zero(j(2))));
}

TEST_CASE("simultaneous inversion leaves zeros alone", "[curve]") {
  using F = Packed;
  for (std::uint64_t count = 0; count < 5; ++count) {
    std::vector<F> values;
    for (std::uint64_t i = 0; i < count; ++i) {
      values.push_back(select(F::Mask::from_bits(i), F::zero(), F::from_integer(i + 2, i)));
    }
    auto inverses = values;
    invert_all(std::span(inverses));
    for (std::size_t i = 0; i < count; ++i) CHECK(all(equal(inverses[i], inverse(values[i]))));
  }
}
