// Each condition of a theta chain, on input that fails it alone. The prime is so small that a
// search finds such input.
#include <isosimd/core/declassify.hpp>
#include <isosimd/curve/theta.hpp>

#include <array>
#include <catch2/catch.hpp>

using namespace isosimd;
namespace theta = detail::theta;

namespace {

using F = Fp2<Fp<Prime<"31">, Lanes<1>>>;
using Four = std::array<int, 4>;

bool holds(const F::Mask& mask) { return declassify(mask).all(); }

/// The number 31 b + a stands for a + bi.
F element(int number) { return F::from_integer(number % 31, number / 31); }
constexpr int i = 31;

Point<F> affine(int x) { return Point<F>(element(x)); }

ThetaPoint<F> theta_point(const Four& x) {
  return ThetaPoint<F>(element(x[0]), element(x[1]), element(x[2]), element(x[3]));
}

/// The dual coordinates of the product's point whose components are (s : t) and (s' : t').
ThetaPoint<F> dual_of(std::array<int, 2> first, std::array<int, 2> second, int error = 0) {
  const F a = element(first[0]) * element(second[0]);
  const F b = element(first[0]) * element(second[1]);
  const F c = element(first[1]) * element(second[0]);
  const F d = element(first[1]) * element(second[1]) + element(error);
  return ThetaPoint<F>(F(a + d), F(b + c), F(a - d), F(b - c));
}

/// The verdicts on a chain of three steps: after the gluing, after the steps, of the splitting
/// alone, and of the whole. The x-coordinates are those of T1 and then of T2.
Four verdicts(int first, int second, const Four& x) {
  const CurveProduct<F> domain{element(first), element(second)};
  const ProductGenerators<F> generators{
      {{affine(x[0]), affine(x[1])}, {affine(x[2]), affine(x[3])}}};
  const Strategy strategy(3, [](StepRange, std::size_t) { return std::size_t{1}; });
  theta::Chain<F, theta::PublicAllocator> chain(strategy);
  chain.glue(domain, generators);
  const bool glues = holds(chain.valid());
  chain.take_steps({}, false);

  const auto whole = first_factor(domain, generators, strategy);
  CHECK(holds(whole.valid | is_zero(whole.value)));
  if (!holds(chain.valid())) {
    CHECK(!holds(product_isogeny(domain, generators, 3, Torsion::extra).valid));
  }
  return {glues, holds(chain.valid()), holds(theta::first_factor_of(chain.dual_null()).valid),
          holds(whole.valid)};
}

}  // namespace

TEST_CASE("every stage of a theta chain can reject it") {
  CHECK(verdicts(23, 0, {247, 334, 423, 790}) == Four{1, 1, 1, 1});
  CHECK(verdicts(8, 23, {920, 195, 264, 273}) == Four{0, 0, 0, 0});  // the orders on E
  CHECK(verdicts(23, 8, {433, 258, 29, 12}) == Four{0, 0, 0, 0});    // the orders on E'
  CHECK(verdicts(0, 0, {886, 771, 821, 728}) == Four{0, 0, 0, 0});   // the gluing
  CHECK(verdicts(23, 23, {11, 196, 498, 69}) == Four{1, 0, 1, 0});   // the second step
  CHECK(verdicts(0, 8, {161, 228, 447, 73}) == Four{1, 1, 0, 0});    // the splitting
}

TEST_CASE("a gluing needs two different points of order 2 on each curve") {
  const auto span = [](const Point<F>& p, const Point<F>& q) {
    return holds(theta::span_two_torsion(p, q, F::zero()));
  };
  CHECK(span(affine(0), affine(i)));
  CHECK(!span(affine(1), affine(i)));
  CHECK(!span(affine(i), affine(1)));
  CHECK(!span(affine(i), {element(2 * i), element(2)}));
  CHECK(!span({F::one(), F::zero()}, affine(i)));
  CHECK(!span({}, affine(i)));
}

TEST_CASE("a gluing needs zeros in its last coordinates, and none where it divides") {
  const std::array<Four, 2> good{{{1, 2, 3, 0}, {4, 5, 6, 0}}};
  CHECK(holds(theta::is_gluing(theta_point(good[0]), theta_point(good[1]))));
  for (const std::size_t changed : {0U, 1U, 2U, 3U, 4U, 6U, 7U}) {
    auto bad = good;
    bad[changed / 4][changed % 4] = changed % 4 == 3 ? 1 : 0;
    CAPTURE(changed);
    CHECK(!holds(theta::is_gluing(theta_point(bad[0]), theta_point(bad[1]))));
  }
}

TEST_CASE("a step needs its equality, and no zero where it divides") {
  const auto is_valid = [](const Four& u, const Four& v) {
    theta::Step<F> step;
    step.generate(hadamard(theta_point(u)), hadamard(theta_point(v)));
    return holds(step.is_valid());
  };
  // The equality is u1 u2 v0 v3 = u0 u3 v1 v2, and it holds in all but the second case.
  CHECK(is_valid({1, 2, 3, 6}, {5, 5, 7, 7}));
  CHECK(!is_valid({1, 2, 3, 7}, {5, 5, 7, 7}));
  CHECK(is_valid({1, 2, 0, 0}, {5, 5, 7, 7}));
  CHECK(!is_valid({0, 2, 0, 0}, {5, 5, 7, 7}));
  CHECK(!is_valid({1, 0, 0, 0}, {5, 5, 7, 7}));
  for (std::size_t zero = 0; zero < 4; ++zero) {
    Four v{5, 5, 7, 7};
    v[zero] = 0;
    CHECK(!is_valid({1, 2, 0, 0}, v));
  }
}

TEST_CASE("a doubling needs no zero in the null point o or in D(o)") {
  const auto is_valid = [](const ThetaPoint<F>& null) {
    return holds(ThetaSurface<F>(null).valid());
  };
  CHECK(is_valid(theta_point({1, 2, 3, 5})));
  for (std::size_t zero = 0; zero < 4; ++zero) {
    Four null{1, 2, 3, 5};
    null[zero] = 0;
    CHECK(!is_valid(theta_point(null)));

    // Every element of Fp is a square in Fp2.
    const auto [a, b, c, d] = hadamard(theta_point(null)).unpacked();
    CHECK(!is_valid(ThetaPoint<F>(sqrt(a), sqrt(b), sqrt(c), sqrt(d))));
  }
}

TEST_CASE("a splitting needs a product of two curves") {
  const auto both_say = [](bool expected, const ThetaPoint<F>& dual_null) {
    CHECK(holds(theta::first_factor_of(dual_null).valid) == expected);
    CHECK(holds(ThetaSplitting<F>(hadamard(dual_null)).valid()) == expected);
  };
  both_say(true, dual_of({2, 3}, {1, 2}));
  both_say(false, dual_of({2, 3}, {1, 2}, 1));
  for (const auto& unsound : {std::array{0, 1}, {1, 0}, {1, 1}, {1, 30}, {1, i}, {1, 30 * i}}) {
    CAPTURE(unsound);
    both_say(false, dual_of(unsound, {1, 2}));
    both_say(false, dual_of({2, 3}, unsound));
    const auto model = greatest_coefficient<F>({element(unsound[0]), element(unsound[1])});
    CHECK(holds(~model.valid & is_zero(model.value)));
  }
}

TEST_CASE("a splitting finds one component where the other has a zero coordinate") {
  const theta::Splitting<F> splitting(dual_of({2, 3}, {1, 2}));
  const auto same = [](const Point<F>& p, const Point<F>& q) {
    return holds(equal(p.x * q.z, p.z * q.x) & ~is_zero(p.z) & ~is_zero(q.z));
  };
  ProductPoint<F> expected;
  ProductPoint<F> found;
  CHECK(holds(splitting.split(expected, dual_of({4, 5}, {6, 7}))));
  CHECK((holds(splitting.split(found, dual_of({4, 5}, {0, 1}))) &&
         same(found.first, expected.first)));
  CHECK((holds(splitting.split(found, dual_of({0, 1}, {6, 7}))) &&
         same(found.second, expected.second)));
  CHECK(holds(splitting.split(found, dual_of({0, 1}, {0, 1}))));
  CHECK(!holds(splitting.split(found, dual_of({4, 5}, {6, 7}, 1))));
  CHECK(!holds(splitting.split(found, {})));
}

TEST_CASE("theta points are the same only if all their ratios are") {
  const auto same = [](const Four& x, const Four& y) {
    return holds(same_theta_point(theta_point(x), theta_point(y)));
  };
  CHECK(same({1, 0, 3, 4}, {2, 0, 6, 8}));
  CHECK(!same({}, {1, 2, 3, 4}));
  CHECK(!same({1, 2, 3, 4}, {}));
  for (std::size_t j = 0; j < 4; ++j) {
    for (std::size_t k = 0; k < j; ++k) {
      Four x{};
      x[j] = x[k] = 1;
      Four y = x;
      y[k] = 2;
      CHECK(!same(x, y));
    }
  }
}
