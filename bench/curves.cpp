// Each curve function: in the batch layout, in the single one, and in PARI/GP. Run it from the
// project's root, where GP finds the tests' oracle. The table `curves` is the one that is
// published.
#include <isosimd/curve/toolkit.hpp>
#include <isosimd/field/named_primes.hpp>

#include <array>
#include <memory>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

#include "support/curve_functions.hpp"

using namespace isosimd;
using support::Functions;
using support::Pari;
using support::some_curves;

namespace {

struct P248 : Prime<"5*2^248-1"> {};

const std::string shown = "curves";
const std::string more = "more_curves";

template <class F>
std::array<Point<F>, 3> three_points() {
  return {{{F::from_integer(2), F::one()},
           {F::from_integer(3), F::one()},
           {F::from_integer(5), F::one()}}};
}

/// The chain is always published, and the other functions go to `table`.
template <unsigned L, class F>
void add_torsion(const Functions<F>& functions, const std::string& table, std::size_t e) {
  const F a = some_curves<F>(0);
  const auto curve = Curve<F>::from_coefficient(a);
  const Basis<F> basis = torsion_basis_vartime<L>(a, e).value;
  const Point<F> kernel{basis.p, F::one()};
  const auto lifted = lift_basis(basis, a);
  const auto r = point_sum(lifted.p, multiple(lifted.q, 12345, a), a);
  const F weil = weil_pairing<L>(basis, a, e);

  // The number of trials depends on the curve, so every layout gets a sample of many.
  std::vector<F> sample;
  while (sample.size() * F::lanes < 32) sample.push_back(some_curves<F>(100 * sample.size()));
  const auto find_bases = [=] {
    auto valid = F::Mask::all();
    for (const F& each : sample) valid = valid & torsion_basis_vartime<L>(each, e).valid;
    return valid;
  };
  functions.add(table, "`torsion_basis_vartime`", "basis()", find_bases, sample.size());
  functions.add(shown, "`isogeny_chain`", "isogeny(a, P[1], n, xs)", [=] {
    auto points = three_points<F>();
    return isogeny_chain<L>(curve, kernel, e, points).valid;
  });
  functions.add(more, "`dual_isogeny_chain`",
                "my(d = vector(valuation(n, l), j, l), s = steps(E, P, d, [Q], []));"
                "steps(s[1], s[2][1], d, [], xs)",
                [=] {
                  auto points = three_points<F>();
                  return dual_isogeny_chain<L>(curve, kernel, {basis.q, F::one()}, e, points).valid;
                });
  functions.add(table, "`weil_pairing`", "ellweilpairing(E, P, Q, n)",
                [=] { return ~is_zero(weil_pairing<L>(basis, a, e)); });
  functions.add(more, "`tate_pairing`", "elltatepairing(E, P, Q, n)^((q - 1) / n)",
                [=] { return ~is_zero(tate_pairing<L>(basis, a, e)); });
  functions.add(table, "`discrete_log`", "dlog(v)",
                [=] { return discrete_log<L>(weil, weil, e).valid; });
  functions.add(more, "`coordinates`",
                "w = ellweilpairing(E, P, Q, n); dlog(ellweilpairing(E, R, Q, n));"
                "dlog(ellweilpairing(E, P, R, n))",
                [=] { return coordinates<L>(r, lifted.p, lifted.q, a, e).valid; });
  functions.add(more, "`multiple_by_power`", "ellmul(E, P, n)",
                [=] { return multiple_by_power<L>(kernel, e, curve); });
  functions.add(more, "`has_order`", "has_order(a, P[1], n)",
                [=] { return has_order<L>(kernel, e, curve); });
}

template <class F>
void add_points(const Functions<F>& functions) {
  const F a = some_curves<F>(0);
  const auto curve = Curve<F>::from_coefficient(a);
  const Basis<F> basis = torsion_basis_vartime<2>(a, 248).value;
  const auto lifted = lift_basis(basis, a);
  const FullPoint<F> p = lifted.p;
  const Point<F> x = p.x_only();
  Integers<F> k;
  for (auto& bytes : k.bytes) bytes.fill(0x9d);

  functions.add(shown, "`multiple`", "ellmul(E, P, k)",
                [=] { return multiple(x, k.scalars(), 248, curve); });
  functions.add(more, "`multiple`, one scalar", "ellmul(E, P, k)",
                [=] { return multiple(x, std::span(k.bytes[0]).first(31), curve); });
  functions.add(more, "`multiple`, with y", "ellmul(E, P, k)",
                [=] { return multiple(p, k.scalars(), 248, a); });
  functions.add(more, "`three_point_ladder`", "elladd(E, P, ellmul(E, Q, k))",
                [=] { return three_point_ladder(basis, a, k.scalars(), 248); });
  functions.add(more, "`doubled`", "elladd(E, P, P)", [=] { return doubled(x, curve); });
  functions.add(more, "`tripled`", "ellmul(E, P, 3)", [=] { return tripled(x, curve); });
  functions.add(more, "`differential_sum`", "", [=] { return differential_sum(x, x, x); });
  functions.add(more, "`ladder_step`", "", [=] {
    std::array points{x, x};
    ladder_step(points[0], points[1], x, curve);
    return points;
  });
  functions.add(more, "`coefficient`", "", [=] { return curve.coefficient(); });
  functions.add(more, "`invert_all`, eight values", "", [=] {
    std::array<F, 8> values;
    values.fill(a);
    invert_all(std::span<F>(values));
    return values;
  });
  functions.add(more, "`SmallIsogeny<4>`, with one point", "", [=] {
    SmallIsogeny<4, F> isogeny;
    Curve<F> codomain;
    Point<F> image{a, F::one()};
    isogeny.generate(x, codomain);
    isogeny.push(image);
    return std::pair(codomain, image);
  });
  functions.add(more, "`point_sum`", "elladd(E, P, Q)", [=] { return point_sum(p, lifted.q, a); });
  functions.add(more, "`is_on_curve`", "ellisoncurve(E, P)", [=] { return is_on_curve(p, a); });
  functions.add(shown, "`lift_x`", "square_roots(cubic(a, P[1]))",
                [=] { return lift_x(p.x, a).valid; });
  functions.add(more, "`lift_basis`", "", [=] { return lift_basis(basis, a).valid; });
  functions.add(more, "`basis_of`", "", [=] { return basis_of(p, lifted.q, a).valid; });
}

template <class F>
void add_models(const Functions<F>& functions) {
  const F a = some_curves<F>(0);
  const auto curve = Curve<F>::from_coefficient(a);
  const F j = j_invariant(curve);
  const F b = canonical_coefficient(a).value;
  functions.add(more, "`j_invariant`", "curve(a).j", [=] { return j_invariant(curve); });
  functions.add(more, "`isomorphism`", "montgomery_models(E, two_torsion(a))",
                [=] { return isomorphism(a, b).valid; });
  functions.add(more, "`canonical_coefficient`",
                "least([m[1] | m <- montgomery_models(E, two_torsion(a))])",
                [=] { return canonical_coefficient(a).valid; });
  functions.add(more, "`coefficient_from_j_vartime`", "least(coefficients(E.j))",
                [=] { return coefficient_from_j_vartime(j).valid; });
  functions.add(more, "`two_isogeny_neighbours`", "",
                [=] { return two_isogeny_neighbours(a).valid; });
  functions.add(more, "`two_isogeny_step`", "2 - 4 * two_torsion(a)[2]^2",
                [=] { return two_isogeny_step(a, {}).valid; });
}

template <class F>
void add_p248(const Functions<F>& functions) {
  add_points(functions);
  add_torsion<2>(functions, shown, 248);
  add_models(functions);
}

template <class F>
void add_p511(const Functions<F>& functions) {
  constexpr std::uint64_t degree = 3 * 5 * 7 * 11 * 13 * 101 * 587;
  const auto curve = Curve<F>::from_coefficient(F::zero());
  // p + 1 is 4 * 587 times the odd primes up to 373. Those outside the degree are cleared.
  Point<F> mixed;
  for (int x = 2; !declassify(smooth_isogeny(curve, mixed, degree).valid).all(); ++x) {
    mixed = multiple(Point<F>{F::from_integer(x), F::one()}, 4, curve);
    for (std::uint64_t odd = 3; odd <= 373; odd += 2) {
      if (std::gcd(odd, degree) == 1) mixed = multiple(mixed, odd, curve);
    }
  }
  const Point<F> large = multiple(mixed, degree / 587, curve);
  functions.add(more, "`isogeny_chain<587>`", "isogeny(a, x_multiple(a, P[1], n / 587), 587, xs)",
                [=] {
                  auto points = three_points<F>();
                  return isogeny_chain<587>(curve, large, 1, points).valid;
                });
  functions.add(shown, "`smooth_isogeny`", "isogeny(a, P[1], n, xs)", [=] {
    auto points = three_points<F>();
    return smooth_isogeny(curve, mixed, degree, points).valid;
  });
}

[[maybe_unused]] const bool registered = [] {
  const auto gp = [](const char* field) { return std::make_shared<Pari>(field); };
  add_p248<Fp2<Fp<P248>>>({"p248", gp("p = 5 * 2^248 - 1; degree = 2; n = 2^248;")});
  add_p248<Fp2<LowLatencyFp<P248>>>({"p248", nullptr});
  add_torsion<3, Fp2<Fp<P434>>>({"p434", gp("p = 2^216 * 3^137 - 1; degree = 2; n = 3^137;")}, more,
                                137);
  add_torsion<3, Fp2<LowLatencyFp<P434>>>({"p434", nullptr}, more, 137);
  add_p511<Fp<P511>>({"p511", gp("p = 2 * 587 * vecprod(primes(74)) - 1; degree = 1;"
                                 "n = 3 * 5 * 7 * 11 * 13 * 101 * 587;")});
  add_p511<LowLatencyFp<P511>>({"p511", nullptr});
  return true;
}();

}  // namespace
