/// \file
/// The end of a chain: from a surface that is a product to its two curves.
#pragma once

#include <isosimd/curve/detail/theta/formula.hpp>
#include <isosimd/curve/detail/theta/model.hpp>

namespace isosimd::inline ISOSIMD_TARGET::detail::theta {

/// A point in product coordinates. If its components have the theta coordinates (s : t) and
/// (s' : t'), then (a, b, c, d) is (s s', s t', t s', t t').
template <Field F>
struct Factored {
  F a, b, c, d;

  /// From dual coordinates.
  ISOSIMD_NOINLINE explicit Factored(const ThetaPoint<F>& x) {
    ThetaPoint<F>(mix<x0 + x2, x1 + x3, x1 - x3, x0 - x2>(x)).unpack(a, b, c, d);
  }

  [[nodiscard]] ISOSIMD_NOINLINE typename F::Mask is_product() const { return equal(a * d, b * c); }
};

/// The coefficient of the first factor, for a null point that is in product position already. The
/// lane is valid if the surface is a product and both factors are curves.
template <Field F>
ISOSIMD_NOINLINE Masked<F> first_factor_of(const ThetaPoint<F>& dual_null) {
  const Factored<F> null(dual_null);
  const GreatestModel<F> first(Point<F>(null.a, null.c));
  const auto [aa, bb] = together(square(null.a), square(null.b));
  // The second pair is (a : b), and a is not zero if the first pair is sound.
  const auto second_is_sound = ~is_zero(null.b) & ~equal(square(aa), square(bb));
  return {first.coefficient(), null.is_product() & first.is_sound() & second_is_sound};
}

/// Splits a surface whose null point o is in any of the four positions that a step can leave it in.
/// Everything that it takes is in dual coordinates.
template <Field F>
class Splitting {
  using Mask = typename F::Mask;

 public:
  ISOSIMD_NOINLINE explicit Splitting(const ThetaPoint<F>& dual_null)
      : turn_(turn_for(dual_null)),
        null_(turned(dual_null)),
        first_(Point<F>(null_.a, null_.c)),
        second_(Point<F>(null_.a, null_.b)) {}

  /// D(o) need not be checked for having exactly one zero, since a product of two curves has that.
  [[nodiscard]] Mask is_valid() const {
    return null_.is_product() & first_.is_sound() & second_.is_sound();
  }

  [[nodiscard]] CurveProduct<F> curves() const {
    return {first_.coefficient(), second_.coefficient()};
  }

  /// Returns the lanes in which x is a point of the product.
  ISOSIMD_NOINLINE Mask split(ProductPoint<F>& result, const ThetaPoint<F>& x) const {
    const Factored<F> point(turned(x));
    const auto& [a, b, c, d] = point;
    const Mask lacks_first = is_zero(a) & is_zero(c);
    const Mask lacks_second = is_zero(a) & is_zero(b);
    result.first = first_.x_of({select(lacks_first, b, a), select(lacks_first, d, c)},  //
                               {null_.a, null_.c});
    result.second =
        second_.x_of({select(lacks_second, c, a), select(lacks_second, d, b)}, {null_.a, null_.b});
    return point.is_product() & ~(lacks_first & lacks_second & is_zero(d));
  }

 private:
  /// The factor that moves the zero of D(o) to its last coordinate: i in coordinates 1 and 2 for a
  /// zero at 0, in 2 and 3 for one at 1, and in 1 and 3 for one at 2.
  ISOSIMD_NOINLINE static ThetaPoint<F> turn_for(const ThetaPoint<F>& dual_null) {
    const ThetaPoint<F> squares = square(dual_null);
    const auto at = zero_ways(ThetaPoint<F>(lazy_hadamard(squares)));
    const F i = times_i(F::one());
    const auto i_if = [&](const Mask& mask) { return select(mask, i, F::one()); };
    return ThetaPoint<F>(F::one(), i_if(at[0] ^ at[2]), i_if(at[0] ^ at[1]), i_if(at[1] ^ at[2]));
  }

  [[nodiscard]] ThetaPoint<F> turned(ThetaPoint<F> x) const {
    multiply(x, turn_);
    return x;
  }

  ThetaPoint<F> turn_;
  Factored<F> null_;
  GreatestModel<F> first_;
  GreatestModel<F> second_;
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail::theta
