// Points and scalars as values: what PARI cannot judge. tests/pari/points.gp has the arithmetic.
#include <isosimd/curve/toolkit.hpp>
#include <isosimd/field/text.hpp>

#include <algorithm>
#include <catch2/catch.hpp>
#include <cstdint>
#include <map>
#include <sstream>
#include <string>
#include <vector>

#include "support/seeded_random.hpp"

using namespace isosimd;
using boost::multiprecision::cpp_int;

namespace {

using F = Fp2<Fp<Prime<"431">, Lanes<2>, Radix<28>>>;
using Tiny = Fp2<Fp<Prime<"7">, Lanes<1>>>;

F element(const char* text) { return F::parse(text).value(); }

/// The lanes of a mask, with the first on the right.
std::string lanes(const F::Mask& mask) { return declassify(mask).to_string(); }

template <class T>
std::string shown(const T& value) {
  std::ostringstream stream;
  stream << value;
  return stream.str();
}

/// A basis of E[16].
struct Example {
  Curve<F> curve = Curve<F>::from_coefficient(6);
  CurvePoint<F> p{curve, element("349*i + 35"), element("369*i + 292")};
  CurvePoint<F> q{curve, element("20*i + 67"), element("248*i + 323")};
};

}  // namespace

TEST_CASE_METHOD(Example, "points print as in Sage, and the identity is not (0, 0)", "[points]") {
  const CurvePoint origin(curve, 0, 0);
  CHECK(to_string(3 * p + 5 * q) == "(198*i + 353 : 190*i + 421 : 1)");
  CHECK(shown(Integers<F>::parse("[16, 32]").value() * p) == "[(0 : 1 : 0), (0 : 1 : 0)]");
  CHECK(to_string(origin, 1) == "(0 : 0 : 1)");
  CHECK(to_string(FullPoint<F>()) == "(0 : 0 : 0)");
  CHECK(to_string(multiple(p.x_only(), 17, curve)) == "(349*i + 35 : 1)");
  CHECK(to_string(multiple(p.x_only(), 16, curve)) == "(1 : 0)");
  CHECK(to_string(origin.x_only()) == "(0 : 1)");
  CHECK(to_string(Point<F>()) == "(0 : 0)");
  CHECK(to_string(affine(origin)) == "(0, 0)");
  CHECK(to_string(affine(16 * p)) == "none");
  CHECK(shown(affine(Point<F>(element("i"), element("[0, 1]")))) == "[none, i]");
  CHECK(to_string(Basis<F>(p.x, q.x, F::one())) == "(349*i + 35, 20*i + 67, 1)");
}

TEST_CASE("curves print as in Sage", "[points]") {
  const auto text = [](const char* a) { return shown(Curve<F>::from_coefficient(element(a))); };
  CHECK(text("[0, 1]") == "[y^2 = x^3 + x, y^2 = x^3 + x^2 + x]");
  CHECK(text("[3*i, i + 2]") == "[y^2 = x^3 + 3*i*x^2 + x, y^2 = x^3 + (i+2)*x^2 + x]");
  CHECK(shown(WeierstrassCurve(element("[0, -1]"), element("[1, 3*i + 2]"))) ==
        "[y^2 = x^3 + 1, y^2 = x^3 + 430*x + (3*i+2)]");
}

TEST_CASE_METHOD(Example, "every kind of scalar gives the same multiple", "[points]") {
  const Basis<F> basis = basis_of(p, q, curve).value;
  const auto check = [&](const detail::AnyScalar<F>& k, int residue) {
    CAPTURE(residue);
    auto expected = CurvePoint<F>::identity(curve);
    for (int i = 0; i < residue; ++i) expected += q;
    CHECK(lanes((k * q == expected) & (q * k == expected)) == "11");
    CHECK(lanes(multiple(q.x_only(), k, curve) == expected.x_only()) == "11");
    CHECK(lanes(linear_combination(basis, curve, 1, k) == (p + expected).x_only()) == "11");
    CHECK(lanes(three_point_ladder(basis, curve, k) == (p + expected).x_only()) == "11");
  };
  const std::vector<std::uint8_t> bytes{5, 1};
  const cpp_int huge = (cpp_int(1) << 17000) + 7;  // longer than any formula
  check(0, 0);
  check(-3, 13);
  check(std::uint8_t{255}, 15);
  check(bytes, 5);
  check(Scalars<2>{bytes, bytes}, 5);
  check(Scalars<2>{std::span(bytes).first(1), bytes}, 5);
  check(Scalars<2>{}, 0);
  check("3^137", 3);
  check("-(p + 2)", 15);
  check("0", 0);
  check(cpp_int(0), 0);
  check(cpp_int(-35), 13);
  check(cpp_int(3) * cpp_int(7), 5);
  check(Integers<F>::parse("2^31 + 9").value(), 9);
  check(Integers<Tiny>::parse("11").value(), 11);
  CHECK(lanes(huge * q == 7 * q) == "11");

  const auto k = Integers<F>::parse("[19, 6]").value();
  CHECK(lanes(k * p == 3 * p) == "01");
  CHECK(lanes(multiple(p, k, 2, curve) == multiple(p, 2, curve)) == "10");
  CHECK(shown(pow(element("2"), k)) == "[192, 64]");
  CHECK(lanes(multiple(p, std::string("-3^137"), curve).value() == -3 * p) == "11");
  CHECK(multiple(p.x_only(), std::string("3^"), curve).error().position == 2);
}

TEST_CASE_METHOD(Example, "every way to write a curve or a point gives the same one", "[points]") {
  const F a = element("6");
  const Curve<F> scaled(element("8*i"), element("4*i"));
  CHECK(lanes((scaled == curve) & (curve != Curve<F>::from_coefficient(5))) == "11");
  CHECK(lanes(doubled(p.x_only(), a) == doubled(p.x_only(), scaled)) == "11");
  CHECK(lanes(point_sum(p, q, scaled) == point_sum(p, q, a + a - 6)) == "11");
  CHECK(lanes(j_invariant(a) == 19) == "11");
  CHECK(lanes(is_singular(Curve<F>(a, element("[0, 1]")).coefficient())) == "01");
  CHECK(shown(CurveProduct<F>(scaled, a - 1).first) == "[6, 6]");
  CHECK(shown(CurveProduct{a, scaled}.second) == "[6, 6]");
  CHECK(lanes(CurvePoint(a, 2 * p.x, 2 * p.y, 2) == p) == "11");
  CHECK(lanes(FullPoint<F>(p.x, 1).x_only() == Point<F>(p.x)) == "11");
  CHECK(lanes(lift_x(1, curve).value.x_only() == Point<F>(1)) == "11");
  CHECK(lanes(basis_of(p, q).value.difference == affine(p - q).x) == "11");
  CHECK(shown(point_order(Integers<F>::parse("[4, 0]").value() * p, 48)) == "[4, 1]");
  CHECK(shown(point_order(p, 8)) == "[none, none]");
}

TEST_CASE("integers read, print and compare", "[points]") {
  const auto k = Integers<F>::parse("[2^32 - 1, p + 1]").value();
  CHECK(shown(k) == "[4294967295, 432]");
  CHECK(shown(Integers<F>()) == "[0, 0]");
  CHECK(lanes(Integers<F>::parse(shown(k)).value() == k) == "11");
  CHECK(lanes(k == 432) == "10");
  CHECK(lanes("2^32 - 1" != k) == "10");
  CHECK(lanes((k == -432) | (k == "2^64 + 432")) == "00");
  for (const char* text : {"[1, 2^32]", "[1, -1]"}) {
    CHECK(Integers<F>::parse(text).error() == FormulaError{FormulaError::Cause::out_of_range, 4});
  }
  CHECK(Integers<F>::parse("[1]").error().cause == FormulaError::Cause::wrong_lane_count);
  const auto drawn = Integers<F>::random(support::SeededRandom(1)).value();
  CHECK(drawn.bytes[0] != drawn.bytes[1]);
}

TEST_CASE_METHOD(Example, "a point that broke a precondition stays broken in its lane",
                 "[points]") {
  const CurvePoint off(curve, p.x, p.y + element("[0, 1]"));
  const CurvePoint foreign(element("[6, 0]"), 0, 0);
  const CurvePoint singular(Curve<F>(element("8"), element("[4, 0]")), 0, 0);
  for (const auto& broken :
       {off, -off, off + q, q - off, 0 * off, 3 * off, p + foreign, singular}) {
    CHECK(lanes(is_on_curve(broken)) == "01");
    CHECK(lanes(broken == broken) == "01");
    CHECK(lanes(is_identity(broken - broken)) == "01");
    CHECK(to_string(broken, 1) == "(0 : 0 : 0)");
  }
  CHECK(lanes(foreign != CurvePoint(curve, 0, 0)) == "10");
  CHECK(lanes(is_on_curve(CurvePoint(curve, lift_x(element("[i + 3, i + 1]"), curve)))) == "01");

  CurvePoint chosen = p;
  conditional_assign(F::Mask::from_bits(0b10), chosen, foreign);
  chosen *= 2;
  chosen -= p;
  CHECK(lanes(chosen == p) == "01");
  CHECK(shown(chosen.curve()) == "[y^2 = x^3 + 6*x^2 + x, y^2 = x^3 + x]");
}

TEST_CASE("a random point is uniform, the identity and the points of order 2 included",
          "[points]") {
  constexpr int points = 64;
  constexpr int mean = 100;
  support::SeededRandom source(1);
  std::map<std::string, int> counts;
  for (int i = 0; i < points * mean; ++i)
    ++counts[shown(random_point(Tiny::zero(), source).value())];
  CHECK(counts.size() == points);
  // The bounds are four standard deviations. A point that both signs gave would have 200.
  for (const auto& [point, count] : counts) CHECK(std::abs(count - mean) <= 40);
}

TEST_CASE_METHOD(Example, "a random source that fails or is stuck gives an error", "[points]") {
  const auto fails = [](std::span<std::uint8_t>) { return false; };
  const auto stuck = [](std::span<std::uint8_t> bytes) {
    std::ranges::fill(bytes, 0);
    return true;
  };
  CHECK(random_point(curve, fails).error() == Error::random_source_failed);
  CHECK(random_point(curve, stuck).error() == Error::random_source_failed);
  CHECK(Integers<F>::random(fails).error() == Error::random_source_failed);
  CHECK(lanes(is_on_curve(random_point(element("[6, 2]")).value())) == "01");
}

TEST_CASE("over 49 elements, just the curves that have a Montgomery model get one", "[points]") {
  std::vector<Tiny> elements;
  for (int n = 0; n < 49; ++n) elements.push_back(Tiny::from_integer(n % 7, n / 7));
  std::map<std::string, std::string> models;
  for (const Tiny& a : elements) {
    const auto model = weierstrass_model(a);
    if (declassify(model.valid).none()) continue;
    const std::string least = shown(Curve<Tiny>::from_coefficient(canonical_coefficient(a).value));
    for (const Tiny& u : std::span(elements).subspan(1)) {
      const auto [a4, a6] = model.weierstrass;
      models[shown(WeierstrassCurve<Tiny>(a4 * pow(u, 4), a6 * pow(u, 6)))] = least;
    }
  }
  std::map<std::string, std::string> found;
  for (const Tiny& a4 : elements) {
    for (const Tiny& a6 : elements) {
      const auto model = montgomery_model_vartime(WeierstrassCurve(a4, a6));
      if (declassify(model.valid).all()) found[shown(model.weierstrass)] = shown(model.montgomery);
    }
  }
  CHECK(found.size() > 400);
  CHECK(found == models);
}
