/// \file
/// Finds the Montgomery model of a short Weierstrass curve.
#pragma once

#include <isosimd/curve/detail/cubic_root.hpp>
#include <isosimd/curve/detail/least_model.hpp>
#include <isosimd/curve/invariants.hpp>

#include <array>
#include <cstddef>
#include <span>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Removing the term in x^2 divides by 3.
template <Field F>
inline constexpr bool has_short_models = F::Prime::bits > 2;

/// The curve with the coefficient a in the lanes of the mask, and a singular one in the others.
template <Field F>
Curve<F> curve_if(const typename F::Mask& valid, const F& a) {
  return Curve<F>::from_coefficient(select(valid, a, F::from_integer(2)));
}

/// The Montgomery curve with the coefficient a, on which (x, y) stands for (u^2 x + r, u^3 y).
template <Field F>
struct FoundModel {
  F a;
  F u;
  F r;
  typename F::Mask valid;
};

/// Each root r of x^3 + a4 x + a6 may become (0, 0). Then u^4 must be the cubic's slope 3r^2 + a4,
/// and a is 3r / u^2. This tries every root with both signs of u^2, and keeps the least a.
template <Field F>
ISOSIMD_NOINLINE FoundModel<F> least_montgomery_model_vartime(const F& a4, const F& a6) {
  if (!has_short_models<F>) return {};
  const CubicRoots<F> cubic(-a4, a6);
  const auto [first, has_root] = cubic.any_vartime(~is_zero(cubic.discriminant()));
  // The other two roots are those of x^2 + first x + first^2 + a4.
  const F middle = -first * F::template power_of_two<-1>();
  const F discriminant = square(middle) - square(first) - a4;
  const F offset = sqrt(discriminant);
  const auto has_all = has_root & equal(F(square(offset)), discriminant);
  const std::array<F, 3> roots{first, middle + offset, middle - offset};

  std::array<F, 3> slopes;
  std::array<F, 3> units;
  for (std::size_t i = 0; i < roots.size(); ++i) {
    slopes[i] = roots[i] * (roots[i] + roots[i] + roots[i]) + a4;
    units[i] = sqrt(slopes[i]);
  }
  std::array inverses = units;
  invert_all(std::span(inverses));

  Masked<F> least{};
  F unit;
  F root;
  for (std::size_t i = 0; i < roots.size(); ++i) {
    const auto exists = (i == 0 ? has_root : has_all) & equal(F(square(units[i])), slopes[i]);
    F a = (roots[i] + roots[i] + roots[i]) * inverses[i];
    for (int sign = 0; sign < 2; ++sign, a = -a, units[i] = -units[i]) {
      const auto is_kept = keep_least(least, a, exists & is_square(units[i]));
      conditional_assign(is_kept, unit, units[i]);
      conditional_assign(is_kept, root, roots[i]);
    }
  }
  return {least.value, sqrt(unit), root, least.valid};
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
