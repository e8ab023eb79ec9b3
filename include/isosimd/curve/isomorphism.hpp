/// \file
/// Isomorphisms between Montgomery models.
#pragma once

#include <isosimd/curve/detail/masked.hpp>
#include <isosimd/curve/detail/twist.hpp>
#include <isosimd/curve/invariants.hpp>
#include <isosimd/field/fp2_functions.hpp>

#include <array>
#include <span>

namespace isosimd::inline ISOSIMD_TARGET {

/// The map x -> scale * x + shift. It multiplies y by a square root of scale^3.
template <Field F>
struct Isomorphism {
  using Mask = typename F::Mask;  ///< A truth value for each lane.

  F scale;  ///< The factor.
  F shift;  ///< The image of (0, 0).

  /// Replaces a point with its image. Constant time. Cost: 2M.
  void push(Point<F>& p) const {
    const auto [scaled, shifted] = together(scale * p.x, shift * p.z);
    p.x = scaled + shifted;
  }
};

/// f becomes g in the lanes of the mask. Constant time.
template <Field F>
void conditional_assign(const typename F::Mask& mask, Isomorphism<F>& f, const Isomorphism<F>& g) {
  conditional_assign(mask, f.scale, g.scale);
  conditional_assign(mask, f.shift, g.shift);
}

/// An isomorphism from y^2 = x^3 + a x^2 + x to y^2 = x^3 + b x^2 + x. Its map on x is unique
/// unless j is 0 or 1728, and is the identity if a is b. Not `valid` where the curves are not
/// isomorphic over the field, as for a twist, or one is singular. Constant time. Costs an inversion
/// and a Legendre symbol.
template <detail::AnyCurve C, Field F = detail::CurveField<C>, detail::AnyCurveOver<F> D = F>
[[nodiscard]] ISOSIMD_NOINLINE Masked<Isomorphism<F>> isomorphism(const C& from, const D& to) {
  using namespace borrowing;
  const F& a = detail::coefficient_of(from);
  const F& b = detail::coefficient_of(to);
  static const F i = sqrt(-F::one());  // If the field lacks it, the last check fails.
  const F three = F::from_integer(3);

  // The shift r and the scale s satisfy r^2 + b r + 1 = 0, s^2 = -b r - 2 and a s = 3r + b.
  // Eliminating s and r^2 leaves an equation that is linear in r.
  const auto [aa, bb] = together(square(a), square(b));
  std::array<F, 2> inverses{b * (three - aa), a};
  invert_all(std::span(inverses));
  F r = (aa + aa + bb - F::from_integer(9)) * inverses[0];
  conditional_assign(is_zero(b), r, i);
  F s = (r + r + r + b) * inverses[1];
  conditional_assign(is_zero(a), s, i * r);

  // The cases b = a and b = -a. They cover j = 0, which has no other models.
  conditional_assign(equal(aa, bb), r, F::zero());
  conditional_assign(is_zero(a + b), s, -F::one());
  conditional_assign(equal(a, b), s, F::one());
  if constexpr (!detail::has_root_of_minus_one<F>) {
    // If -1 is not a square, x -> -x leads to the twist. For j = 1728, a translation takes a to -a
    // as well, and that is an isomorphism.
    const auto translates = is_zero(a + b) & equal(aa + aa, F::from_integer(9));
    conditional_assign(translates, r, three * inverses[1]);  // 2a / 3
    conditional_assign(translates, s, F::one());
  }

  // Check the result: the second curve's cubic at s x + r must be s^3 times the first one's at x.
  const auto [rr_plus_br, as, ss] = together(r * (r + b), a * s, s * s);
  const auto [cubic, rr] = together(r * (rr_plus_br + F::one()), r * r);
  const auto fits = is_zero(cubic) & equal(ss, rr + rr_plus_br + rr_plus_br + F::one()) &
                    equal(as, r + r + r + b) & is_square(s);
  return detail::masked(Isomorphism<F>{s, r}, fits & ~is_singular(b));
}

}  // namespace isosimd::inline ISOSIMD_TARGET
