// Bases, isogenies, pairings and logarithms over a toy Fp2, by the laws that tie them together.
#include <isosimd/curve/toolkit.hpp>

#include <catch2/catch.hpp>
#include <limits>
#include <vector>

#include "pairing_laws.hpp"
#include "support/checked.hpp"

using namespace isosimd;
using test::all;

namespace {

// p + 1 is 2^5 * 3^4 * 5^2 * 7^2 * 131, and p - 1 is 2 * 13 * 2417 * 6619.
struct Toy : Prime<"415951199"> {};

// Each layout is costly to compile. The suites `bounds` and `pari` run the plain `Lanes<N>`.
using Batch = Fp2<Fp<Toy, Lanes<8>, Radix<28>>, ComplexLanes<2>>;
using Single = Fp2<Fp<Toy, SideBySide<Lanes<4>>, Radix<28>, detail::Checked>>;

template <class F>
bool same(const Point<F>& p, const Point<F>& q) {
  return all(equal(p.x * q.z, q.x * p.z) & ~(is_zero(p.x) & is_zero(p.z)));
}

/// Lane i has curve first + i of a sequence: j = 1728, j = 0, and then a walk in the graph.
template <class F>
F supersingular_curves(std::size_t first) {
  F a;
  F walked = F::from_integer(6);
  for (std::size_t n = 1; n < first + F::lanes; ++n) {
    walked = two_isogeny_step(walked, n % 3 == 0 ? F::Mask::all() : typename F::Mask()).value;
    if (n < first) continue;
    conditional_assign(F::Mask::from_bits(1U << (n - first)), a,
                       n == 1 ? sqrt(F::from_integer(3)) : walked);
  }
  return a;
}

template <class F>
std::array<Point<F>, 3> projective(const Basis<F>& b) {
  return {{{b.p, F::one()}, {b.q, F::one()}, {b.difference, F::one()}}};
}

template <unsigned L, class F>
void check_laws(const F& a, std::size_t e) {
  const auto [p, q, n] = test::check_pairing_laws<L>(a, e);
  CAPTURE(L, e);
  const auto curve = Curve<F>::from_coefficient(a);

  // An isogeny raises a pairing to its degree, and its dual completes a multiplication. For L = 2,
  // Q lies above (0, 0).
  constexpr unsigned other = L == 5 ? 7 : 5;
  const Basis<F> carried = torsion_basis_vartime<other>(a, 2).value;
  for (const auto& [kernel, complement] : {std::pair(p, q), std::pair(q, p)}) {
    Basis<F> images = carried;
    const auto [codomain, valid] = isogeny_chain<L>(curve, kernel, e, images);
    CHECK(all(valid & equal(weil_pairing<other>(images, codomain, 2),
                            pow(weil_pairing<other>(carried, a, 2), n))));
    CHECK(all(dual_isogeny_chain<L>(a, kernel, complement, e, images).valid));
    CHECK(same(Point<F>(images.p), multiple(Point<F>(carried.p), n, curve)));
  }
}

/// On x-coordinates alone, so n may be an order of the twist.
template <class F>
void check_smooth_laws(const F& a, int n) {
  CAPTURE(n);
  const Order order = n;
  const auto curve = Curve<F>::from_coefficient(a);
  const auto [basis, valid] = torsion_basis_vartime(curve, order);
  REQUIRE(all(valid & has_order(basis.p, order, a) & has_order(basis.q, order, curve)));

  // Frobenius is -p on the curve and p on the twist, which ties the two pairings together.
  const F weil = weil_pairing(basis, curve, order);
  const int power = (415951200 % n == 0 ? -415951200 : 415951198) / n;
  CHECK(all(equal(tate_pairing(basis, curve, order), pow(weil, power))));

  const auto bytes_of = [](int k) { return test::progression<F>(unsigned(k), 0, ~0U).bytes[0]; };
  const auto logarithm = discrete_log(pow(weil, n - 5), weil, order);
  const auto found = coordinates(three_point_ladder(basis, a, 5U), basis, curve, order);
  CHECK(all(logarithm.valid & found.valid));
  for (std::size_t lane = 0; lane < F::lanes; ++lane) {
    const bool is_negated = found.of_p.bytes[lane] != bytes_of(1);
    CHECK(found.of_p.bytes[lane] == bytes_of(is_negated ? n - 1 : 1));
    CHECK(found.of_q.bytes[lane] == bytes_of(is_negated ? n - 5 : 5));
    CHECK(logarithm.value.bytes[lane] == bytes_of(n - 5));
  }

  for (const auto& [kernel, complement] : {std::pair(basis.p, basis.q), {basis.q, basis.p}}) {
    const Point<F> start(F::from_integer(7, 3));
    Point<F> image = start;
    CHECK(all(smooth_isogeny(a, kernel, order, image).valid));
    CHECK(all(dual_smooth_isogeny(curve, kernel, complement, order, image).valid));
    CHECK(same(image, multiple(start, n, curve)));
  }
}

}  // namespace

TEMPLATE_TEST_CASE("bases, pairings, coordinates and duals obey their laws", "[curve]", Batch,
                   Single) {
  for (std::size_t first = 0; first < (TestType::lanes == 1 ? 4 : 8); first += TestType::lanes) {
    const auto a = supersingular_curves<TestType>(first);
    for (std::size_t e = 1; e <= 5; ++e) check_laws<2>(a, e);
    check_laws<3>(a, 1);
    check_laws<3>(a, 4);
    check_laws<7>(a, 2);
    check_laws<131>(a, 1);  // by square-root Vélu
  }
}

TEMPLATE_TEST_CASE("composite orders obey the same laws, also on the twist", "[curve]", Batch,
                   Single) {
  for (std::size_t first = 0; first < 4; first += TestType::lanes) {
    const auto a = supersingular_curves<TestType>(first);
    for (const int n : {14, 60, 3 * 25 * 131, 415951200, 13, 2 * 13}) check_smooth_laws(a, n);
  }
}

TEST_CASE("a basis of composite order depends on its own lane alone", "[curve]") {
  for (const int n : {415951200, 315, 2 * 13 * 2417}) {
    for (std::size_t first = 0; first < 8; first += Batch::lanes) {
      const auto [basis, valid] = torsion_basis_vartime(supersingular_curves<Batch>(first), n);
      CHECK(all(valid));
      for (std::size_t lane = 0; lane < Batch::lanes; ++lane) {
        const auto alone = torsion_basis_vartime(supersingular_curves<Single>(first + lane), n);
        CHECK(basis.difference.lane(lane) == alone.value.difference.lane(0));
      }
    }
  }
}

TEST_CASE("an isogeny pushes one basis or several, unless one is killed or foreign", "[curve]") {
  using F = Batch;
  const F a = supersingular_curves<F>(0);
  const Basis<F> own = torsion_basis_vartime(a, 12).value;
  const Basis<F> other = torsion_basis_vartime(a, 13).value;
  auto points = projective(other);
  std::vector bases{torsion_basis_vartime(a, 5).value, other};
  CHECK(
      all(smooth_isogeny(a, own.p, 12, points).valid & smooth_isogeny(a, own.p, 12, bases).valid));
  CHECK(same(points[2], Point<F>(bases[1].difference)));

  const auto killed = F::Mask::from_bits(0b10);
  Basis<F> mixed = other;
  conditional_assign(killed, mixed, own);
  CHECK(all(smooth_isogeny(a, own.p, 12, mixed).valid ^ killed));

  const auto foreign = F::Mask::from_bits(0b01);
  mixed = other;
  conditional_assign(foreign, mixed, torsion_basis_vartime(supersingular_curves<F>(7), 13).value);
  CHECK(all(smooth_isogeny(a, own.p, 12, mixed).valid ^ foreign));
  CHECK(all(dual_smooth_isogeny(a, own.p, own.q, 12, mixed).valid ^ foreign));
}

TEST_CASE("points that know their curve need no other, and must share it", "[curve]") {
  using F = Batch;
  const F a = supersingular_curves<F>(0);
  const Order n = 28;
  const auto lifted = lift_basis(torsion_basis_vartime(a, n).value, a);
  const CurvePoint p(a, lifted.p);
  const CurvePoint q(a, lifted.q);
  const F weil = weil_pairing(p, q, n);
  CHECK(all(has_order(p, n) & has_order<7>(4 * p, 1) & is_identity(n * p) & (pow(weil, n) == 1)));
  CHECK(all((weil == weil_pairing(p, q, a, n)) &
            (tate_pairing(p, q, n) == tate_pairing(p, q, a, n))));
  const auto [m, k, valid] = coordinates(3 * p + 20 * q, p, q, n);
  CHECK(all(valid & (m == 3) & (k == 20)));

  const Point<F> start(F::from_integer(7, 3));
  Point<F> image = start;
  CHECK(all(smooth_isogeny(p, n, image).valid));
  CHECK(all(dual_smooth_isogeny(p, q, n, image).valid));
  CHECK(all(isogeny_chain<7>(4 * p, 1, image).valid));
  CHECK(all(dual_isogeny_chain<7>(4 * p, 4 * q, 1, image).valid));
  CHECK(same(image, multiple(start, 28 * 7, a)));

  // (0, 0) lies on every curve.
  const auto differs = F::Mask::from_bits(0b100);
  const CurvePoint origin(select(differs, a + 1, a), 0, 0);
  CHECK(all(~is_zero(weil_pairing(p, origin, n)) ^ differs));
}

TEST_CASE("an order may be written in any way", "[curve]") {
  using F = Batch;
  const F a = F::from_integer(6);
  const F p = torsion_basis_vartime(a, "(p+1)/4").value.p;
  const boost::multiprecision::cpp_int count = 415951200;
  CHECK(all(has_order(p, count / 4, a) & has_order(p, 103987800, a)));
  CHECK(all(has_order(p, {{131, 1}, {7, 2}, {5, 2}, {3, 4}, {2, 3}}, a)));
  CHECK(all(has_order(p, Order::parse("2^3 * 3^4 * 5^2 * 7^2 * 131"), a)));
  CHECK(all(~has_order(p, Order::parse("2^3 3^4"), a) & ~has_order(p, "p+", a)));
}

TEMPLATE_TEST_CASE("a basis is the same in every layout and lane", "[curve]", Batch, Single) {
  using F = TestType;
  const auto last = F::Mask::from_bits(1U << (F::lanes - 1));
  const F a = select(last, F::from_integer(6), supersingular_curves<F>(3));
  const auto is = [&](const F& x, int real, int imaginary) {
    return all(equal(x, F::from_integer(real, imaginary)) | ~last);
  };
  CHECK(is(torsion_basis_vartime<2>(a, 5).value.difference, 85440829, 188965623));
  CHECK(is(torsion_basis_vartime<3>(a, 4).value.difference, 356401440, 252729637));
}

TEST_CASE("a broken precondition shows in its own lane alone", "[curve]") {
  using F = Batch;
  // Lane 1 is singular, and lane 2 ordinary.
  const F good = supersingular_curves<F>(0);
  const auto singular = F::Mask::from_bits(0b10);
  const auto bad = singular | F::Mask::from_bits(0b100);
  const F a = select(singular, F::from_integer(-2), select(bad, F::from_integer(5, 1), good));
  const auto only = [](const F::Mask& valid, const F::Mask& refused) {
    return all(valid ^ refused);
  };

  const auto check = [&]<unsigned L>(std::size_t e) {
    CAPTURE(L);
    const auto [basis, valid] = torsion_basis_vartime<L>(a, e);
    const Basis<F> expected = torsion_basis_vartime<L>(good, e).value;
    CHECK(only(valid, bad));
    CHECK(all(equal(basis.difference, select(bad, F::zero(), expected.difference))));

    const F weil = weil_pairing<L>(expected, good, e);
    CHECK(all(equal(weil_pairing<L>(expected, a, e), select(bad, F::zero(), weil))));
    CHECK(all(~(is_zero(tate_pairing<L>(expected, a, e)) ^ bad)));
    CHECK(only(discrete_log<L>(select(bad, a, weil), weil, e).valid, bad));
    CHECK(only(discrete_log<L>(F::one(), select(bad, pow(weil, L), weil), e).valid, bad));

    const auto points = projective(expected);
    const auto curve = Curve<F>::from_coefficient(a);
    const auto image = isogeny_chain<L>(curve, points[0], e);
    const auto alone = isogeny_chain<L>(Curve<F>::from_coefficient(good), points[0], e);
    CHECK(only(image.valid, bad));
    CHECK(all(bad | equal(image.codomain.coefficient(), alone.codomain.coefficient())));
    CHECK(only(dual_isogeny_chain<L>(curve, points[0], points[1], e, {}).valid, bad));
    CHECK(only(coordinates<L>(points[2], expected, a, e).valid, bad));

    // (0 : 0) is no point.
    CHECK(declassify(isogeny_chain<L>(curve, Point<F>{}, e).valid).none());
    CHECK(declassify(lift_x(Point<F>{}, a).valid).none());
  };
  check.operator()<2>(5);
  check.operator()<3>(4);
  check.operator()<7>(2);

  for (const int n : {60, 26}) {
    const auto [basis, valid] = torsion_basis_vartime(a, n);
    const Basis<F> expected = torsion_basis_vartime(good, n).value;
    CHECK(only(valid, bad));
    CHECK(all(bad | equal(basis.difference, expected.difference)));
    CHECK(only(has_order(expected.p, n, a), bad));
    CHECK(only(~is_zero(weil_pairing(expected, a, n)), bad));
    CHECK(only(coordinates(expected.p, expected, a, n).valid, bad));
    CHECK(only(dual_smooth_isogeny(a, expected.p, expected.q, n, {}).valid, bad));
  }

  // A y that is not the curve's shows, though these functions need only x.
  auto [p, q, is_lifted] = lift_basis(torsion_basis_vartime(good, 6).value, good);
  conditional_assign(bad, p.y, p.y + 1);
  CHECK(only(has_order(p, 6, good), bad));
  CHECK(only(smooth_isogeny(good, p, 6).valid, bad));
  CHECK(only(dual_smooth_isogeny(good, q, p, 6, {}).valid, bad));
  CHECK(only(~is_zero(tate_pairing(q, p, good, 6)), bad));

  CHECK(only(canonical_coefficient(a).valid, singular));
  CHECK(only(isomorphism(a, a).valid, singular));
  CHECK(only(two_isogeny_neighbours(select(singular, a, good)).valid, singular));
}

TEST_CASE("an impossible order is refused at once", "[curve]") {
  using F = Batch;
  const F a = F::from_integer(6);
  const auto curve = Curve<F>::from_coefficient(a);
  const Basis<F> basis = torsion_basis_vartime<2>(a, 5).value;
  const Point<F> p{basis.p, F::one()};
  const auto none = [](const F::Mask& valid) { return declassify(valid).none(); };

  for (const std::size_t e : {std::size_t{1000}, std::numeric_limits<std::size_t>::max()}) {
    CHECK(none(isogeny_chain<2>(curve, p, e).valid | isogeny_chain<7>(curve, p, e).valid));
    CHECK(none(dual_isogeny_chain<2>(curve, p, p, e, {}).valid | has_order<2>(p, e, curve)));
    CHECK(none(discrete_log<2>(a, a, e).valid | coordinates<2>(p, basis, a, e).valid));
    CHECK(all(is_zero(weil_pairing<2>(basis, a, e)) & is_zero(tate_pairing<2>(basis, a, e))));
    CHECK(none(smooth_isogeny(curve, p, std::array{PrimePower{2, e}}).valid));
  }
  CHECK(none(torsion_basis_vartime<2>(a, 0).valid | torsion_basis_vartime<2>(a, 6).valid));
  CHECK(none(torsion_basis_vartime(a, 1).valid | torsion_basis_vartime(a, 3 * 13).valid));
  for (const char* n : {"0", "-32", "2^5000", "32 * (2^61 - 1)"}) {
    CHECK(none(torsion_basis_vartime(a, n).valid | dual_smooth_isogeny(a, p, p, n, {}).valid));
    CHECK(none(discrete_log(a, a, n).valid | coordinates(p, basis, a, n).valid));
    CHECK(all(is_zero(weil_pairing(basis, a, n)) & is_zero(tate_pairing(basis, a, n))));
  }
  for (const std::uint64_t degree : {0ULL, 1ULL, 16ULL, 64ULL, (1ULL << 61) - 1}) {
    CHECK(none(smooth_isogeny(curve, p, degree).valid));
  }
  for (const std::uint32_t base : {0U, 1U, 32U}) {
    CHECK(none(smooth_isogeny(curve, p, std::array{PrimePower{base, 1}}).valid));
  }
  CHECK(
      all(smooth_isogeny(curve, p, std::array{PrimePower{2, 3}, PrimePower{5, 0}, PrimePower{2, 2}})
              .valid));
}
