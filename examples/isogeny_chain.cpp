// An isogeny of degree 2^248 over SQIsign's prime 5 * 2^248 - 1, and its dual.
#include <isosimd/curve/toolkit.hpp>
#include <isosimd/field/text.hpp>

#include <iostream>

using namespace isosimd;

using F = Fp2<LowLatencyFp<Prime<"5*2^248-1">>>;
constexpr std::size_t exponent = 248;

int main() {
  // y^2 = x^3 + 6x^2 + x is supersingular, with (p + 1)^2 points.
  const auto curve = Curve<F>::from_coefficient(6);
  const auto [basis, has_basis] = torsion_basis_vartime<2>(curve, exponent);
  const Point<F> kernel(basis.p);

  const Point<F> point(F::from_integer(7, 1));
  Point<F> image = point;
  const auto there = isogeny_chain<2>(curve, kernel, exponent, image);
  std::cout << "j = " << j_invariant(there.codomain) << '\n';

  const auto back = dual_isogeny_chain<2>(curve, kernel, Point(basis.q), exponent, image);
  const Point<F> expected = multiple_by_power<2>(point, exponent, curve);
  if (!declassify(has_basis & there.valid & back.valid & (image == expected)).all()) return 1;
  std::cout << "the isogeny and its dual multiply by 2^248\n";
  return 0;
}
