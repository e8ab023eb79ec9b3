// Points, scalars and models as a filter, which points.gp questions. group.hpp has its usage.
#include <boost/multiprecision/cpp_int.hpp>

#include "group.hpp"

using namespace isosimd;
using namespace calculator;

namespace {

template <class F>
void run_on_models(const std::string& operation, Group<F>& io) {
  if (operation == "to_weierstrass") {
    const auto model = weierstrass_model(io.curve());
    const auto p = io.full_point();
    io.answer(model.valid, model.weierstrass.a4, model.weierstrass.a6, model.to_weierstrass(p),
              model.to_weierstrass(io.point()), model.to_montgomery(model.to_weierstrass(p)));
  } else if (operation == "to_montgomery") {
    const WeierstrassCurve<F> curve{io.element(), io.element()};
    const auto model = montgomery_model_vartime(curve);
    const auto p = io.full_point();
    io.answer(model.valid, model.montgomery.coefficient(), model.u, model.r, model.to_montgomery(p),
              model.to_montgomery(io.point()), is_singular(curve), j_invariant(curve));
  } else {
    throw std::invalid_argument(operation);
  }
}

template <class F>
void run(const std::string& operation, const Words& parameters, Group<F>& io) {
  using boost::multiprecision::cpp_int;
  if (operation == "element") {
    const F x = io.element();
    const F y = io.element();
    io.answer(is_odd(x), is_less(x, y), sqrt(x), pow(x, io.integers()));
  } else if (operation == "unit_order") {
    io.answer(has_multiplicative_order(io.element(), parameters.at(0)));
  } else if (operation == "x_values") {
    const auto p = io.point();
    io.answer(is_identity(p), p == io.point(), affine(p), Printed<Point<F>>{p});
  } else if (operation == "group_law") {
    const CurvePoint<F> p{io.curve(), io.full_point()};
    const CurvePoint<F> q{io.element(), io.full_point()};
    const auto [x, y, is_affine] = affine(p);
    io.answer(is_on_curve(p), is_identity(p), p == q, -p, p + q, p - q, is_affine, x, y,
              Printed<CurvePoint<F>>{p});
  } else if (operation == "scalars") {
    const CurvePoint<F> p{io.element(), io.full_point()};
    const auto k = io.integers();
    io.answer(k * p, cpp_int(parameters.at(0)) * p, "-3^37" * p, "p + 2" * p,
              multiple(p, parameters.at(1), p.curve()).value(), Printed<Integers<F>>{k});
  } else if (operation == "combination") {
    const auto curve = io.curve();
    const auto basis = io.basis();
    const auto m = io.integers();
    const cpp_int n(parameters.at(0));
    io.answer(linear_combination(basis, curve, m, io.integers()),
              linear_combination(basis, curve, n, m), linear_combination(basis, curve, -5, n),
              three_point_ladder(basis, curve, n));
  } else if (operation == "order") {
    const auto curve = io.curve();
    const auto p = io.point();
    io.answer(point_order(p, curve, parameters.at(0)), point_order(p, curve));
  } else if (operation == "full_order") {
    const F a = io.element();
    io.answer(point_order(io.full_point(), a, parameters.at(0)));
  } else if (operation == "random") {
    io.answer(random_point(io.curve()).value());
  } else {
    run_on_models(operation, io);
  }
}

}  // namespace

int main(int count, char** arguments) {
  answer_input({arguments + 1, arguments + count}, [](auto&&... question) { run(question...); });
  return 0;
}
