// Ladders, and isogenies of degree 2^e and 3^e, over a toy Fp2.
#include "toy_chains.hpp"

using namespace isosimd;
using namespace test;

namespace {

using Grouped = Fp2<Fp<ToySike::Prime, Lanes<4>, Radix<28>>, ComplexLanes<2>>;

}  // namespace

// strategy/multi_core_toy_test.cpp runs the same three on a side-by-side field.
TEST_CASE("the ladders agree with affine arithmetic", "[curve]") { check_ladders<Grouped>(); }
TEST_CASE("tripling is doubling and adding", "[curve]") { check_tripling<Grouped>(); }
TEST_CASE("a chain is the composition of its steps", "[curve]") { check_chains<Grouped>(); }

TEST_CASE("a chain reports the lanes whose kernel is wrong", "[curve]") {
  using F = Grouped;
  const auto curve = Curve<F>::from_coefficient(F::from_integer(6));
  const auto second_is_bad = [&]<unsigned L>(const F& x, std::size_t exponent) {
    const Point<F> good = times_power<L>(Point<F>{toy_basis<L, F>().p, F::one()}, curve,
                                         (L == 2 ? ToySike::e2 : ToySike::e3) - exponent);
    Point<F> kernel{x, F::one()};
    conditional_assign(F::Mask::from_bits(1), kernel, good);
    return declassify(isogeny_chain<L>(curve, kernel, exponent).valid) == 0b01;
  };
  const Point<F> p2{toy_basis<2, F>().p, F::one()};
  const Point<F> q2{toy_basis<2, F>().q, F::one()};
  const Point<F> p3{toy_basis<3, F>().p, F::one()};
  // Orders that are too large, too small or foreign. A kernel may contain (0, 0).
  CHECK(second_is_bad.operator()<2>(p2.x, ToySike::e2 - 1));
  CHECK(second_is_bad.operator()<2>(affine_x(doubled(p2, curve)), ToySike::e2));
  CHECK(second_is_bad.operator()<2>(p3.x, ToySike::e2));
  CHECK(everywhere(isogeny_chain<2>(curve, q2, ToySike::e2).valid));
  CHECK(everywhere(isogeny_chain<2>(curve, doubled(q2, curve), ToySike::e2 - 1).valid));
  CHECK(second_is_bad.operator()<3>(p3.x, ToySike::e3 - 1));
  CHECK(second_is_bad.operator()<3>(affine_x(tripled(p3, curve)), ToySike::e3));
  CHECK(second_is_bad.operator()<3>(F::zero(), ToySike::e3));
}

TEST_CASE("SIKE's chains refuse a kernel that contains (0, 0)", "[curve]") {
  using F = Grouped;
  const auto basis = toy_basis<2, F>();
  for (const std::size_t exponent : {ToySike::e2, ToySike::e2 - 1}) {
    auto curve = Curve<F>::from_coefficient(F::from_integer(6));
    const Point<F> generator{select(F::Mask::from_bits(1), basis.p, basis.q), F::one()};
    const Point<F> kernel = times_power<2>(generator, curve, ToySike::e2 - exponent);
    const Curve<F> expected = isogeny_chain<2>(curve, kernel, exponent).codomain;
    std::array<detail::Chain<F>, 1> chain{{{&curve, &kernel, {}}}};
    const std::size_t steps = detail::ChainSteps<2, F>::count(exponent);
    detail::run_chains<2, F, 1>(chain, exponent, detail::chain_strategy<2, F, 1>(steps, 0));
    CHECK(declassify(chain[0].valid) == 0b01);
    // Where both accept a kernel, they end on the same model.
    CHECK(declassify(equal(curve.coefficient(), expected.coefficient()))[0]);
  }
}

TEST_CASE("j-invariants are the known ones", "[curve]") {
  const auto j = [](std::uint64_t a) {
    return j_invariant(Curve<Grouped>::from_coefficient(Grouped::from_integer(a)));
  };
  CHECK(everywhere(equal(j(0), Grouped::from_integer(1728))));
  CHECK(everywhere(equal(j(6), Grouped::from_integer(287496))));
  CHECK(everywhere(is_zero(j(2))));
}

TEST_CASE("simultaneous inversion leaves zeros alone", "[curve]") {
  using F = Grouped;
  for (std::uint64_t count = 0; count < 5; ++count) {
    std::vector<F> values;
    for (std::uint64_t i = 0; i < count; ++i) {
      values.push_back(select(F::Mask::from_bits(i), F::zero(), F::from_integer(i + 2, i)));
    }
    auto inverses = values;
    invert_all(std::span(inverses));
    for (std::size_t i = 0; i < count; ++i)
      CHECK(everywhere(equal(inverses[i], inverse(values[i]))));
  }
}
