// Bases, isogenies, pairings and logarithms over a toy Fp2, by the laws that tie them together.
#include <isosimd/curve/toolkit.hpp>

#include <catch2/catch.hpp>
#include <limits>

using namespace isosimd;

namespace {

struct Toy : Prime<"415951199"> {};  // 2^5 * 3^4 * 5^2 * 7^2 * 131 - 1

using EightLanes = Fp2<Fp<Toy, Lanes<8>, Radix<28>>>;
using TwoInFour = Fp2<Fp<Toy, Lanes<4>, Radix<28>>, ComplexLanes<2>>;
using OneInFour = Fp2<Fp<Toy, SideBySide<Lanes<4>>, Radix<28>>>;

template <class Mask>
bool all(const Mask& mask) {
  return declassify(mask).all();
}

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

/// first + step * lane, modulo n.
template <class F>
Integers<F> progression(std::uint64_t first, std::uint64_t step, std::uint64_t n) {
  Integers<F> k;
  for (std::size_t lane = 0; lane < F::lanes; ++lane) {
    detail::words_to_bytes(k.bytes[lane], detail::Words<1>{(first + step * lane) % n});
  }
  return k;
}

template <class F>
Basis<F> affine(std::array<Point<F>, 3> p) {
  return {p[0].x * inverse(p[0].z), p[1].x * inverse(p[1].z), p[2].x * inverse(p[2].z)};
}

template <class F>
std::array<Point<F>, 3> projective(const Basis<F>& b) {
  return {{{b.p, F::one()}, {b.q, F::one()}, {b.difference, F::one()}}};
}

template <unsigned L, class F>
void check_laws(const F& a, std::size_t e) {
  CAPTURE(L, e);
  std::uint64_t n = 1;
  for (std::size_t i = 0; i < e; ++i) n *= L;
  const auto curve = Curve<F>::from_coefficient(a);
  const Basis<F> basis = torsion_basis<L>(a, e);
  const auto [p, q, is_lifted] = lift_basis(basis, a);
  REQUIRE(all(is_lifted & has_order<L>(p.x_only(), e, curve) & has_order<L>(q.x_only(), e, curve)));

  // Frobenius is -p, so the Tate pairing is the Weil pairing to the power -(p + 1) / n.
  const F weil = weil_pairing<L>(basis, a, e);
  CHECK(all(equal(pow(weil, n), F::one()) & ~equal(pow(weil, n / L), F::one())));
  CHECK(all(
      equal(weil * weil_pairing<L>(Basis<F>{basis.q, basis.p, basis.difference}, a, e), F::one())));
  CHECK(all(equal(tate_pairing<L>(basis, a, e) * pow(weil, (Toy::value[0] + 1) / n), F::one())));

  const auto m = progression<F>(n - 1, 1, n);
  const auto k = progression<F>(n / 2, 5, n);
  const auto r = point_sum(multiple(p, m.scalars(), 16, a), multiple(q, k.scalars(), 16, a), a);
  const auto found = coordinates<L>(r, p, q, a, e);
  CHECK(all(found.valid));
  CHECK(found.of_p.bytes == m.bytes);
  CHECK(found.of_q.bytes == k.bytes);
  const auto logarithm = discrete_log<L>(pow(weil, n - 1), weil, e);
  CHECK(all(logarithm.valid));
  CHECK(logarithm.value.bytes == progression<F>(n - 1, 0, n).bytes);

  // An isogeny raises a pairing to its degree, and its dual completes a multiplication. For L = 2,
  // Q lies above (0, 0).
  constexpr unsigned other = L == 5 ? 7 : 5;
  const Basis<F> carried = torsion_basis<other>(a, 2);
  for (const auto& [kernel, complement] : {std::pair(p, q), std::pair(q, p)}) {
    auto images = projective(carried);
    const auto [codomain, valid] = isogeny_chain<L>(curve, kernel.x_only(), e, images);
    CHECK(all(valid & equal(weil_pairing<other>(affine(images), codomain.coefficient(), 2),
                            pow(weil_pairing<other>(carried, a, 2), n))));
    CHECK(all(dual_isogeny_chain<L>(curve, kernel.x_only(), complement.x_only(), e, images).valid));
    CHECK(same(images[0], multiple(projective(carried)[0], n, curve)));
  }
}

}  // namespace

TEMPLATE_TEST_CASE("bases, pairings, coordinates and duals obey their laws", "[curve]", EightLanes,
                   TwoInFour, OneInFour) {
  for (std::size_t first = 0; first < 4; first += TestType::lanes) {
    const auto a = supersingular_curves<TestType>(first);
    for (std::size_t e = 1; e <= 5; ++e) check_laws<2>(a, e);
    check_laws<3>(a, 1);
    check_laws<3>(a, 4);
    check_laws<7>(a, 2);
    check_laws<131>(a, 1);  // by square-root Vélu
  }
}

TEMPLATE_TEST_CASE("a basis is the same in every layout and lane", "[curve]", EightLanes, TwoInFour,
                   OneInFour) {
  using F = TestType;
  const auto last = F::Mask::from_bits(1U << (F::lanes - 1));
  const F a = select(last, F::from_integer(6), supersingular_curves<F>(3));
  const auto is = [&](const F& x, int real, int imaginary) {
    return all(equal(x, F::from_integer(real, imaginary)) | ~last);
  };
  CHECK(is(torsion_basis<2>(a, 5).difference, 85440829, 188965623));
  CHECK(is(torsion_basis<3>(a, 4).difference, 356401440, 252729637));
}

TEST_CASE("a broken precondition shows in its own lane alone", "[curve]") {
  using F = EightLanes;
  // Lane 1 is singular, and lane 4 ordinary.
  const F good = supersingular_curves<F>(0);
  const auto singular = F::Mask::from_bits(0b10);
  const auto bad = singular | F::Mask::from_bits(0b10000);
  const F a = select(singular, F::from_integer(-2), select(bad, F::from_integer(5, 1), good));
  const auto only = [](const F::Mask& valid, const F::Mask& refused) {
    return all(valid ^ refused);
  };

  const auto check = [&]<unsigned L>(std::size_t e) {
    CAPTURE(L);
    const auto [basis, valid] = torsion_basis_vartime<L>(a, e);
    const Basis<F> expected = torsion_basis<L>(good, e);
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
  CHECK(only(canonical_coefficient(a).valid, singular));
  CHECK(only(isomorphism(a, a).valid, singular));
  CHECK(only(two_isogeny_neighbours(select(singular, a, good)).valid, singular));
}

TEST_CASE("an impossible order is refused at once", "[curve]") {
  using F = EightLanes;
  const F a = F::from_integer(6);
  const auto curve = Curve<F>::from_coefficient(a);
  const Basis<F> basis = torsion_basis<2>(a, 5);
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
