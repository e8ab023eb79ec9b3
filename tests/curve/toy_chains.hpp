// Checks of ladders, and of isogenies of degree 2^e and 3^e, over any Fp2 of the toy SIKE set.
#pragma once

#include <isosimd/curve/chain.hpp>
#include <isosimd/curve/invariants.hpp>
#include <isosimd/protocol/detail/sike/fixed_ladder.hpp>
#include <isosimd/protocol/detail/sike/points.hpp>

#include <catch2/catch.hpp>
#include <protocol/sike/toy.hpp>

namespace test {

using namespace isosimd;

template <class Mask>
bool everywhere(const Mask& mask) {
  return declassify(mask).all();
}

template <unsigned L, class F>
Basis<F> toy_basis() {
  Basis<F> basis;
  detail::sike::load_basis<ToySike, L>(basis);
  return basis;
}

template <class F>
F affine_x(const Point<F>& p) {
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
  const Point<F> generator{toy_basis<L, F>().p, F::one()};
  Point<F> kernel = times_power<L>(generator, start, order - exponent);
  const auto other = toy_basis<5 - L, F>();
  std::vector<Point<F>> points{
      {other.p, F::one()}, {other.q, F::one()}, {other.difference, F::one()}, kernel};
  points.resize(passengers, points[0]);
  const auto [codomain, valid] = isogeny_chain<L>(start, kernel, exponent, points);
  CHECK(everywhere(valid));

  Curve<F> curve = start;
  for (std::size_t left = exponent; left > 0; --left) {
    SmallIsogeny<L, F> step;
    step.generate(times_power<L>(kernel, curve, left - 1), curve);
    step.push(kernel);
  }
  CHECK(everywhere(equal(j_invariant(codomain), j_invariant(curve))));
  if (passengers < 4) return;
  const Basis<F> image{affine_x(points[0]), affine_x(points[1]), affine_x(points[2])};
  CHECK(everywhere(equal(image.coefficient(), codomain.coefficient())));
  CHECK(everywhere(is_zero(points[3].z) & ~is_zero(points[3].x)));
  for (std::size_t i = 4; i < passengers; ++i)
    CHECK(everywhere(equal(affine_x(points[i]), image.p)));
}

template <class F>
void check_ladders() {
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
    CHECK(everywhere(equal(affine_x(three_point_ladder(basis, a, scalars, 33)), want)));
    CHECK(everywhere(equal(affine_x(detail::FixedLadder<F, 33>(basis, a)(scalars)), want)));
    CHECK(everywhere(equal(basis.coefficient(), a)));
  };
  check(toy_basis<2, F>(), F::from_integer(0x11fbc4f38e3d1c5, 0x843b86a28a05fe5));
  check(toy_basis<3, F>(), F::from_integer(0x5f9241ef7d5673d0, 0x2e25138919b69257));
}

template <class F>
void check_tripling() {
  const auto curve = Curve<F>::from_coefficient(F::from_integer(6));
  const Point<F> p{F::from_integer(5, 7), F::from_integer(2, 9)};
  CHECK(everywhere(
      equal(affine_x(tripled(p, curve)), affine_x(differential_sum(doubled(p, curve), p, p)))));
}

template <class F>
void check_chains() {
  for (std::size_t exponent = 0; exponent <= ToySike::e3; ++exponent) {
    check_chain<2, F>(exponent, 4 + exponent % 6);
    check_chain<3, F>(exponent, 4 + exponent % 6);
  }
  check_chain<2, F>(ToySike::e2, 0);
  check_chain<3, F>(ToySike::e3, 0);
}

}  // namespace test
