// Points and scalars as values, and the short Weierstrass form: in the batch layout, in the single
// one, and in PARI/GP. Run it from the project's root, as curves.cpp.
#include <isosimd/curve/toolkit.hpp>
#include <isosimd/field/text.hpp>

#include <memory>
#include <sstream>
#include <string>

#include "support/curve_functions.hpp"
#include "support/seeded_random.hpp"

using namespace isosimd;

namespace {

struct P248 : Prime<"5*2^248-1"> {};

const std::string table = "points";

template <class F>
void add_group_law(const support::Functions<F>& functions, const CurvePoint<F>& p,
                   const CurvePoint<F>& q) {
  const F& a = p.coefficient();
  const Basis<F> basis = basis_of(p, q, a).value;
  const auto k = Integers<F>::parse("3^156").value();
  const boost::multiprecision::cpp_int big = pow(boost::multiprecision::cpp_int(3), 156);

  functions.add(table, "`CurvePoint`", "ellisoncurve(E, P)", [=] { return CurvePoint(a, p); });
  functions.add(table, "`P + Q`", "elladd(E, P, Q)", [=] { return p + q; });
  functions.add(table, "`-P`", "ellneg(E, P)", [=] { return -p; });
  functions.add(table, "`P != Q`", "P != Q", [=] { return p != q; });
  functions.add(table, "`P != Q`, on x", "", [x = p.x_only(), y = q.x_only()] { return x != y; });
  functions.add(table, "`is_identity`", "", [=] { return ~is_identity(p); });
  functions.add(table, "`affine`", "", [=] { return affine(p).valid; });
  functions.add(table, "`3 * P`", "ellmul(E, P, 3)", [=] { return 3 * p; });
  functions.add(table, "`k * P`, for a formula", "ellmul(E, P, 3^156)",
                [=] { return "3^156" * p; });
  functions.add(table, "`k * P`, for a `cpp_int`", "", [=] { return big * p; });
  functions.add(table, "`k * P`, for `Integers`", "", [=] { return k * p; });
  functions.add(table, "`linear_combination`",
                "elladd(E, ellmul(E, P, 3^156), ellmul(E, Q, 5^106))",
                [=] { return linear_combination(basis, a, "3^156", "5^106"); });
  functions.add(table, "`point_order`", "ellorder(E, P, [p + 1, factor(p + 1)])",
                [=, n = Order::parse<F>("p + 1").value()] { return point_order(p, a, n).valid; });
  functions.add(table, "`random_point`", "any_point(E)",
                [=, source = std::make_shared<support::SeededRandom>()] {
                  return random_point(a, *source).value();
                });
  functions.add(table, "`<<`", "Str(P)", [=] { return (std::ostringstream() << p).str(); });
}

template <class F>
void add_models(const support::Functions<F>& functions, const CurvePoint<F>& p) {
  const auto model = weierstrass_model(p.coefficient());
  const FullPoint<F> image = model.to_weierstrass(p);
  functions.add(table, "`weierstrass_model`", "my(C = curve(a)); [-27 * C.c4, -54 * C.c6]",
                [=] { return weierstrass_model(p.coefficient()).valid; });
  functions.add(table, "`montgomery_model_vartime`",
                "true_models(ellinit([-27 * E.c4, -54 * E.c6]), one)",
                [=] { return montgomery_model_vartime(model.weierstrass).valid; });
  functions.add(table, "`to_weierstrass`", "ellchangepointinv(P, [6, 12 * a, 0, 0])",
                [=] { return model.to_weierstrass(p); });
  functions.add(table, "`to_montgomery`", "ellchangepoint(P, [6, 12 * a, 0, 0])",
                [=] { return model.to_montgomery(image); });
}

template <class F>
void add_elements(const support::Functions<F>& functions, const F& x, const F& y) {
  const F root = conjugate(x) / x;  // Its order divides p + 1.
  const auto k = Integers<F>::parse("3^312").value();
  functions.add(table, "`is_odd`", "", [=] { return is_odd(x).words(); });
  functions.add(table, "`is_less`", "", [=] { return is_less(x, y).words(); });
  functions.add(table, "`has_multiplicative_order`", "fforder(w, [p + 1, factor(p + 1)])",
                [=, n = Order::parse<F>("p + 1").value()] {
                  return has_multiplicative_order(root, n).words();
                });
  functions.add(table, "`pow`, for `Integers`", "a^(3^312)", [=] { return pow(x, k); });
}

template <class F>
void add_all(const support::Functions<F>& functions) {
  const F a = support::some_curves<F>(0);
  support::SeededRandom source;
  const CurvePoint<F> p = random_point(a, source).value();
  const CurvePoint<F> q = random_point(a, source).value();
  add_group_law(functions, p, q);
  add_models(functions, p);
  add_elements(functions, p.x, p.y);
}

[[maybe_unused]] const bool registered = [] {
  const auto gp = std::make_shared<support::Pari>("p = 5 * 2^248 - 1; degree = 2; n = 2^248;");
  add_all<Fp2<Fp<P248>>>({"p248", gp});
  add_all<Fp2<LowLatencyFp<P248>>>({"p248", nullptr});
  return true;
}();

}  // namespace
