/// \file
/// One isogeny of degree 2, 3 or 4, and tripling.
#pragma once

#include <isosimd/curve/detail/kummer_isogeny.hpp>
#include <isosimd/curve/detail/twist.hpp>

namespace isosimd::inline ISOSIMD_TARGET {

/// [3]P. Constant time. Cost: 7M + 5S.
template <Field F, detail::AnyCurveOver<F> C = Curve<F>>
Point<F> tripled(const Point<F>& p, const C& curve) {
  return detail::times_small_power<3>(p, 1, detail::curve_of(curve));
}

/// An isogeny of degree 2, 3 or 4 between Montgomery curves.
template <unsigned Degree, Field F>
class SmallIsogeny {
 public:
  /// Becomes the isogeny whose kernel `kernel` generates, and sets `codomain`. The point's order
  /// must be the degree, and (0, 0) must not be a multiple of it. Constant time. Cost: M + S for
  /// degree 2, 2M + 4S for 3, and 4S for 4.
  ///
  /// An even degree also costs a Legendre symbol, which tells the codomain from its twist. If -1 is
  /// a square and only the twist has this model, `codomain` becomes singular. That never happens to
  /// a supersingular curve over Fp2. `isogeny_chain` needs one symbol for all its steps.
  void generate(const Point<F>& kernel, Curve<F>& codomain) {
    map_.generate(kernel, codomain);
    if constexpr (may_twist) {
      // For degree 4, the leading coefficient of the map is -x (x^2 + 1) / 2.
      F twist = detail::twist_after_two(kernel);
      if constexpr (Degree == 4) {
        const F sum = square(kernel.x) + square(kernel.z);
        twist *= -(sum + sum);
      }
      reflection_ = detail::Reflection<F>(twist);
      reflection_.apply(codomain);
      conditional_assign(~reflection_.untwists(), codomain.a24, F::zero());
    }
  }

  /// Replaces a point with its image. Constant time.
  /// Cost: 4M for degree 2, 4M + 2S for 3, and 6M + 2S for 4.
  void push(Point<F>& p) const {
    map_.push(p);
    if constexpr (may_twist) reflection_.apply(p);
  }

 private:
  static constexpr bool may_twist = Degree % 2 == 0;

  detail::KummerIsogeny<Degree, F> map_;
  detail::Reflection<F> reflection_;
};

}  // namespace isosimd::inline ISOSIMD_TARGET
