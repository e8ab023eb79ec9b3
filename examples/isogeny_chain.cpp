// An isogeny of degree 2^248 over SQIsign's prime 5 * 2^248 - 1, and its dual.
#include <isosimd/curve/toolkit.hpp>
#include <isosimd/field/text.hpp>

#include <array>
#include <iostream>

using namespace isosimd;

using F = Fp2<LowLatencyFp<Prime<"5*2^248-1">>>;
constexpr std::size_t exponent = 248;

int main() {
  // y^2 = x^3 + 6x^2 + x is supersingular, with (p + 1)^2 points.
  const F a = F::from_integer(6);
  const auto curve = Curve<F>::from_coefficient(a);
  const Basis<F> basis = torsion_basis<2>(a, exponent);
  const Point<F> kernel{basis.p, F::one()};

  const Point<F> point{F::from_integer(7, 1), F::one()};
  std::array images{point};
  const auto there = isogeny_chain<2>(curve, kernel, exponent, images);
  std::cout << "j = " << j_invariant(there.codomain) << '\n';

  const auto back = dual_isogeny_chain<2>(curve, kernel, {basis.q, F::one()}, exponent, images);
  const Point<F> expected = multiple_by_power<2>(point, exponent, curve);
  const auto agree = images[0].x / images[0].z == expected.x / expected.z;
  if (!declassify(there.valid & back.valid & agree).all()) return 1;
  std::cout << "the isogeny and its dual multiply by 2^248\n";
  return 0;
}
