/// \file
/// Tripling, and isogenies of degree 2, 3 and 4, in waves of two independent products. The
/// algorithm numbers are those of Cheng, Fotiadis, Großschädl and Ryan (2022).
#pragma once

#include <isosimd/curve/montgomery/point.hpp>

#include <array>
#include <cstddef>
#include <tuple>

namespace isosimd::inline ISOSIMD_TARGET {

namespace detail {

/// As `double_into` (Algorithm 9).
template <class P, class E>
ISOSIMD_NOINLINE void triple_into(P& thrice, const P& p, const E& e) {
  const auto [plus, minus] = values_of(doubling::squared(p.x + p.z, p.x - p.z));
  const auto [scaled, twisted] = weights(e, minus, lazy(plus - minus));
  const auto [doubled_x, xx] = values_of(Wave{scaled * plus, square(p.x + p.x)});
  const auto slope = lazy(scaled + twisted);
  auto [u, v] = values_of(Wave{slope * (plus + plus + minus + minus - xx), slope * xx});
  assign_values(std::tie(u, v), Wave{square(doubled_x - u), square(doubled_x - v)});
  assign_values(std::tie(thrice.x, thrice.z), Wave{p.x * u, p.z * v});
}

}  // namespace detail

/// [3]P. Cost: 7M + 5S.
template <Field F>
Point<F> tripled(const Point<F>& p, const Curve<F>& e) {
  Point<F> thrice{F(detail::Unset{}), F(detail::Unset{})};
  detail::triple_into(thrice, p, e);
  return thrice;
}

/// The map of an isogeny of degree 2, 3 or 4 between Montgomery curves.
template <unsigned Degree, Field F>
struct SmallIsogeny {
  static_assert(Degree >= 2 && Degree <= 4, "a small isogeny has degree 2, 3 or 4");

  /// X + Z and X - Z of the kernel point, and for degree 4 also 4Z^2.
  std::array<F, Degree == 4 ? 3 : 2> constants;

  /// Becomes the isogeny whose kernel `kernel` generates, and sets `codomain`. The point's order
  /// must be the degree, and (0, 0) must not be a multiple of it.
  /// Cost: M + S for degree 2, 2M + 4S for 3 (Algorithm 11), and 4S for 4 (Algorithm 10).
  ISOSIMD_NOINLINE void generate(const Point<F>& kernel, Curve<F>& codomain) {
    const auto& [x, z] = kernel;
    constants[0] = x + z;
    constants[1] = x - z;
    if constexpr (Degree == 2) {
      assign_together(std::tie(codomain.a24, codomain.c24), -constants[0] * constants[1],
                      square(z));
    } else if constexpr (Degree == 3) {
      const auto [plus, minus] = together(square(constants[0]), square(constants[1]));
      const auto [xx, zz] = together(square(x + x), square(z + z));
      const auto gap = lazy(plus - minus);
      assign_together(std::tie(codomain.a24, codomain.c24), (xx + xx + plus + gap) * (xx - plus),
                      (minus - plus) * zz);
    } else {
      const auto [xx, zz] = together(square(x), square(z));
      assign_together(std::tie(codomain.a24, codomain.c24), square(xx + xx), square(zz + zz));
      constants[2] = zz + zz + zz + zz;
    }
  }

  /// Replaces a point with its image.
  /// Cost: 4M for degree 2, 4M + 2S for 3 (Algorithm 13), and 6M + 2S for 4 (Algorithm 12).
  ISOSIMD_NOINLINE void push(Point<F>& p) const {
    namespace addition = detail::addition;
    const auto [sum, difference] = add_sub(p.x, p.z);
    if constexpr (Degree == 4) {
      const auto [v, product] = together(constants[1] * sum, sum * difference);
      const auto [u, scaled] = together(constants[0] * difference, constants[2] * product);
      const auto [plus, minus] = values_of(addition::squared(u, v));
      assign_together(std::tie(p.x, p.z), plus * (plus + scaled), minus * (minus - scaled));
    } else {
      const auto [u, v] = together(constants[0] * difference, constants[1] * sum);
      if constexpr (Degree == 2) {
        assign_together(std::tie(p.x, p.z), p.x * (u + v), p.z * (u - v));
      } else {
        const auto [plus, minus] = values_of(addition::squared(u, v));
        assign_values(std::tie(p.x, p.z), addition::scaled(p.z, p.x, plus, minus));
      }
    }
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET
