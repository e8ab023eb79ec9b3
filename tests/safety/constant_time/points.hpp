// The constant-time functions on points and scalars as values, with every input secret.
#pragma once

#include <isosimd/curve/toolkit.hpp>

#include <cstdint>

#include "taint.hpp"

namespace test {

/// F is an Fp2 whose p + 1 has the factor 12. secret(x) taints an element, and `random` gives
/// tainted bytes.
template <class F, class Secret, class Random>
void use_points_as_values(Secret secret, Random random) {
  using namespace isosimd;
  const auto reveal_element = [](const F& x) {
    auto bytes = x.lane(0);
    reveal(bytes);
  };
  const auto holds = [](const typename F::Mask& mask, const char* claim) {
    require(declassify(mask).all(), claim);
  };
  const auto curve = Curve<F>::from_coefficient(secret(F::from_integer(6)));
  const Integers<F> k = Integers<F>::random(random).value();
  const auto n = static_cast<std::int16_t>(2 * k.bytes[0][0] - 255);  // odd, and of either sign

  const CurvePoint<F> p = random_point(curve, random).value();
  const CurvePoint<F> q = random_point(curve, random).value();
  const CurvePoint<F> r = k * p + n * q;
  const auto [x, y, is_affine] = affine(r);
  reveal_element(y);
  holds(is_affine & (CurvePoint(curve, x, y) == r) & (r != -r) & is_identity("p + 1" * r) &
            is_on_curve(r - q),
        "the group law holds");

  const Basis<F> basis = basis_of(p, q, curve).value;
  const Point<F> combined = linear_combination(basis, curve, k, n);
  reveal_element(affine(combined).value);
  holds((combined == r.x_only()) & ~is_identity(combined) &
            (three_point_ladder(basis, curve, n) == (p + n * q).x_only()),
        "combinations agree with the group law");

  auto [order, has_one] = point_order("(p + 1) / 12" * r, curve, 12);
  holds(has_one & (order != 5) & is_identity(point_order(r).value * r), "a point has an order");
  reveal(order.bytes[0]);

  const auto model = weierstrass_model(curve);
  reveal_element(model.to_weierstrass(r).y);
  holds((model.to_montgomery(model.to_weierstrass(r)) == r) & ~is_singular(model.weierstrass) &
            (j_invariant(model.weierstrass) == j_invariant(curve)),
        "both models are one curve");

  const F power = pow(x, k);
  reveal_element(select(is_odd(power) ^ is_less(x, y), x, y));
  holds(has_multiplicative_order(secret(F::from_integer(0, 1)), 4), "i has order 4");
}

}  // namespace test
