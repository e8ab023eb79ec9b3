/// \file
/// A canonical Montgomery model for each curve. A j-invariant has up to six coefficients, which a
/// curve shares with its twists: a and -a, for each of three values of a^2.
#pragma once

#include <isosimd/curve/detail/cubic_root.hpp>
#include <isosimd/curve/detail/least_model.hpp>
#include <isosimd/curve/detail/twist.hpp>
#include <isosimd/curve/invariants.hpp>

#include <array>
#include <cstddef>
#include <span>

namespace isosimd::inline ISOSIMD_TARGET {

/// The canonical model of y^2 = x^3 + a x^2 + x: of all coefficients whose curves are isomorphic to
/// it over the field, the one whose bytes are the least little-endian integer. Not `valid` for a
/// singular curve. Constant time. Costs three square roots, an inversion and two Legendre symbols.
template <detail::AnyCurve C, Field F = detail::CurveField<C>>
[[nodiscard]] Masked<F> canonical_coefficient(const C& curve) {
  const F& a = detail::coefficient_of(curve);
  Masked<F> least{};
  // A model is isomorphic to the curve if the unit that scales x is a square. Negating the unit
  // turns the coefficient b into -b.
  const auto offer = [&](const F& b, const typename F::Mask& exists,
                         const typename F::Mask& has_square_unit) {
    detail::keep_least(least, b, exists & has_square_unit);
    detail::keep_least<F>(
        least, -b,
        exists & (detail::has_root_of_minus_one<F> ? has_square_unit : ~has_square_unit));
  };
  offer(a, F::Mask::all(), F::Mask::all());
  const auto models = detail::other_models(a);
  std::array inverses{models[0].unit, models[1].unit};
  invert_all(std::span(inverses));
  for (std::size_t i = 0; i < models.size(); ++i) {
    offer(models[i].numerator(a) * inverses[i], models[i].exists, is_square(models[i].unit));
  }
  return detail::masked(least.value, ~is_singular(a));
}

/// The least coefficient with this j-invariant, which is its own `canonical_coefficient`. A curve
/// and its twists share j, so this picks one of them. Not `valid` where the field has no Montgomery
/// model for j. Its time depends on j.
template <Field F>
[[nodiscard]] Masked<F> coefficient_from_j_vartime(const F& j) {
  // j = 256 u^3 / (u - 1), with u = a^2 - 3. The cubic has a multiple root only for 0 and 1728.
  const F three = F::from_integer(3);
  const auto is_1728 = equal(j, F::from_integer(1728));
  const auto is_special = is_zero(j) | is_1728;
  const F c = j * F::template power_of_two<-8>();
  const auto u = detail::CubicRoots<F>(c, c).any_vartime(~is_special);
  const F a_squared = select(is_1728, F::zero(), u.value + three);

  Masked<F> least{};
  detail::keep_least_root(least, a_squared, F::Mask::all());
  detail::keep_least_of_others(least, a_squared);
  return detail::masked(least.value, least.valid & (u.valid | is_special));
}

}  // namespace isosimd::inline ISOSIMD_TARGET
