/// \file
/// The doublings that lead from a chain's generators down to order 8, before the gluing.
///
/// To glue a multiple X, one needs X + U and X - U for a point U of order 8, and x-coordinates do
/// not tell the two apart. So the descent keeps whole points, on twisted Edwards curves. That costs
/// 4M + 4S for each doubling, where a Montgomery ladder that kept a difference would cost 6M + 4S.
#pragma once

#include <isosimd/curve/detail/theta/formula.hpp>
#include <isosimd/field/lazy.hpp>

namespace isosimd::inline ISOSIMD_TARGET::detail::theta {

/// The four components of two points of a product, one in each way. Each is a point (x : y : z) of
/// a curve a x^2 + y^2 = 1 + d x^2 y^2, and its Montgomery x-coordinate is (z + y : z - y).
template <Field F>
struct EdwardsPoints {
  Packed<F, 4> x;
  Packed<F, 4> y;
  Packed<F, 4> z;
};

/// Moves points to Edwards curves, and doubles them there. The object holds its own scratch, and
/// the functions are short, so that they take little stack.
template <Field F>
class EdwardsDoubler {
  using Four = Packed<F, 4>;

 public:
  /// A Montgomery point (U : W) gives only a x^2 = N / D, for N = (A + 2) U W and D = (U - W)^2 +
  /// N. Each point gets its own twist a = N D, on which x = 1 / D. So no root or inversion is
  /// needed.
  ISOSIMD_NOINLINE void lift(EdwardsPoints<F>& lifted, const CurveProduct<F>& domain,
                             const ProductGenerators<F>& points) {
    auto& [x, y, z] = lifted;
    const auto& [s, t] = points;
    const F first = domain.first + F::one() + F::one();
    const F second = domain.second + F::one() + F::one();
    a_ = Four(first, second, first, second);
    y = Four(s.first.x, s.second.x, t.first.x, t.second.x);
    z = Four(s.first.z, s.second.z, t.first.z, t.second.z);
    multiply(a_, y);
    multiply(a_, z);  // N
    x = y + z;
    y = y - z;
    z = square(y);
    z = z + a_;  // D
    multiply(a_, z);
    multiply(y, z);
    multiply(z, x);
  }

  /// With f = y^2 + a x^2 and j = 2 z^2 - f, the double is (2 x y j : (y^2 - a x^2) f : f j)
  /// (Bernstein, Birkner, Joye, Lange and Peters, 2008). Cost: 4M + 4S each.
  ///
  /// Only points of order 2 or 4 lie at infinity. Even for those, the Montgomery x-coordinate of a
  /// multiple is either right or (0 : 0), so no point can seem to have a greater order than it has.
  void double_points(EdwardsPoints<F>& points) {
    take_squares(points);
    take_products(points);
  }

 private:
  /// The point becomes ((x + y)^2, a x^2, z^2).
  ISOSIMD_NOINLINE void take_squares(EdwardsPoints<F>& points) {
    auto& [x, y, z] = points;
    xx_ = square(x);
    yy_ = square(y);
    x = square(x + y);
    z = square(z);
    y = a_ * xx_;
  }

  ISOSIMD_NOINLINE void take_products(EdwardsPoints<F>& points) const {
    auto& [x, y, z] = points;
    const auto f = lazy(yy_ + y);
    const auto j = lazy(z + z - f);
    x = (x - xx_ - yy_) * j;
    y = (yy_ - y) * f;
    z = f * j;
  }

  Four a_;
  Four xx_;
  Four yy_;
};

/// The points with the Edwards y-coordinates (y : z), by their Montgomery x-coordinates.
template <Field F>
ISOSIMD_NOINLINE void to_montgomery(ProductGenerators<F>& points, const Packed<F, 4>& y,
                                    const Packed<F, 4>& z) {
  auto& [s, t] = points;
  Packed<F, 4> coordinate = z + y;
  coordinate.unpack(s.first.x, s.second.x, t.first.x, t.second.x);
  coordinate = z - y;
  coordinate.unpack(s.first.z, s.second.z, t.first.z, t.second.z);
}

/// Adds fixed points U to others, and subtracts them. The y-coordinate of X + U or X - U is
/// (x y -+ x' y') / (x y' -+ y x') (Hisil, Wong, Carter and Dawson, 2008). That is 0 / 0 only if
/// one of the two has an order of at most 4, and here X has a greater order than U.
template <Field F>
class EdwardsAdder {
  using Four = Packed<F, 4>;

 public:
  ISOSIMD_NOINLINE void prepare(const EdwardsPoints<F>& u) {
    xy_ = u.x * u.y;
    xz_ = u.x * u.z;
    yz_ = u.y * u.z;
    zz_ = square(u.z);
  }

  /// Overwrites `points`. Cost: 7M + S each.
  ISOSIMD_NOINLINE void add_and_subtract(ProductGenerators<F>& sums,
                                         ProductGenerators<F>& differences,
                                         EdwardsPoints<F>& points) {
    auto& [x, y, z] = points;
    own_ = x * y * zz_;
    x = x * z * yz_;
    y = y * z * xz_;
    z = square(z) * xy_;
    numerator_ = own_ - z;
    denominator_ = x - y;
    to_montgomery(sums, numerator_, denominator_);
    numerator_ = own_ + z;
    denominator_ = x + y;
    to_montgomery(differences, numerator_, denominator_);
  }

 private:
  Four xy_, xz_, yz_, zz_;              ///< products of U's coordinates
  Four own_, numerator_, denominator_;  ///< scratch
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail::theta
