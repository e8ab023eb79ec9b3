// Evaluates an isogeny of a large prime degree from nothing but its images of two torsion points.
// This is Kani's lemma, which broke SIKE and on which SQIsign rests.
#include <isosimd/curve/toolkit.hpp>
#include <isosimd/field/text.hpp>

#include <array>
#include <cstdint>
#include <iostream>

using namespace isosimd;

using F = Fp2<LowLatencyFp<Prime<"2^63*3^29-1">>>;

// The degree is a prime of 60 bits, far beyond Vélu's formulas. It is 2^60 - 3^29.
constexpr std::uint64_t real = 1066564173;
constexpr std::uint64_t imaginary = 123667858;
constexpr std::uint64_t degree = real * real + imaginary * imaginary;
constexpr std::size_t twos = 60;
constexpr std::size_t threes = 29;

// The isogeny, which only its owner can evaluate like this. It is an endomorphism of
// y^2 = x^3 + x, where i acts as (x, y) -> (-x, iy).
Point<F> phi(const F& x) {
  const F a = F::zero();
  const FullPoint<F> p = lift_x(x, a).value;
  const FullPoint<F> turned{-p.x, F::from_integer(0, 1) * p.y};
  return point_sum(multiple(p, real, a), multiple(turned, imaginary, a), a).x_only();
}

int main() {
  const F a = F::zero();
  const auto curve = Curve<F>::from_coefficient(a);

  // The owner publishes the images of a basis (P, Q) of order 2^62.
  const Basis<F> basis = torsion_basis_vartime<2>(a, twos + 2).value;
  std::array images{phi(basis.p), phi(basis.q)};

  // Anyone can push them through an isogeny psi whose degree makes the sum a power of two.
  const Point<F> kernel(torsion_basis_vartime<3>(a, threes).value.p);
  const F other = isogeny_chain<3>(curve, kernel, threes, images).codomain.coefficient();

  // The points ([degree]R, psi(phi(R))) then generate the kernel of an isogeny between products.
  const ProductGenerators<F> generators{{{multiple(Point(basis.p), degree, curve), images[0]},
                                         {multiple(Point(basis.q), degree, curve), images[1]}}};

  // It takes (X, 0) to (phi(X), ...), for any X.
  const F x = F::from_integer(5);
  std::array points{ProductPoint<F>{Point(x), {F::one(), F::zero()}}};
  const auto [codomain, valid] =
      product_isogeny(CurveProduct<F>{a, other}, generators, twos, Torsion::extra, points);

  // Move the image to our model of the curve. Its automorphism i leaves the sign of x open.
  Point<F> found = points[0].first;
  isomorphism(codomain.first, a).value.push(found);
  const Point<F> expected = phi(x);
  const auto agree = square(found.x / found.z) == square(expected.x / expected.z);
  if (!declassify(valid & agree).all()) return 1;
  std::cout << "an isogeny of degree " << degree << " takes x = 5 to ±(" << found.x / found.z
            << ")\n";
  return 0;
}
