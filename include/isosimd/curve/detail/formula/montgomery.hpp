/// \file
/// The x-only formulas, each written once on packed values. A point is a pair of ways (x, z), so a
/// formula runs on as many points as its value has pairs. Costs are for one point. The result may
/// alias any operand. The algorithm numbers are those of Cheng, Fotiadis, Großschädl and Ryan
/// (2022).
#pragma once

#include <isosimd/curve/detail/formula/pairs.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Which of a curve's constants are publicly known to be small. Each saves a product in a doubling.
enum class CurveShape : std::uint8_t {
  general,
  unit,      ///< c24 is 1
  unit_two,  ///< c24 is 1 and a24 is 2
};

/// The constants (c24, a24) of the curve of each point.
template <class G>
struct PackedCurve {
  G constants;
  CurveShape shape = CurveShape::general;
};

namespace formula {

/// Names for the two ways of a pair.
inline constexpr Form x = Form::way(0), z = Form::way(1);
inline constexpr Form plus = Form::way(0), minus = Form::way(1);
inline constexpr Form u = Form::way(0), v = Form::way(1);
/// Names for four ways.
inline constexpr Form a = Form::way(0), b = Form::way(1), c = Form::way(2), d = Form::way(3);
/// Zero, for a way that another mix of the same sum fills.
inline constexpr Form none{};

/// The sum and the difference of each pair.
template <Expression E>
auto butterfly(E&& pairs) {
  return mix<u + v, u - v>(std::forward<E>(pairs));
}

/// Sets `weighted` to (c24 (x - z)^2, a24 4xz), from the squares of x + z and x - z.
template <class G>
ISOSIMD_INLINE inline void apply_curve_constants(G& weighted, const G& squares,
                                                 const PackedCurve<G>& curve) {
  const auto by = [&](const auto& constants)
                      ISOSIMD_INLINE { weighted = constants * mix<minus, plus - minus>(squares); };
  if constexpr (SkipsKnownWays<G>) {
    if (curve.shape == CurveShape::unit) return by(knowing<1, unknown>(curve.constants));
    if (curve.shape == CurveShape::unit_two) return by(knowing<1, 2>(curve.constants));
  }
  by(curve.constants);
}

/// [2]P (Montgomery, 1987). Cost: 4M + 2S.
template <class G>
ISOSIMD_NOINLINE void double_point(G& twice, const G& p, const PackedCurve<G>& curve) {
  const G squares = square(butterfly(p));
  G weighted(Unset{});
  apply_curve_constants(weighted, squares, curve);
  twice = mix<u, u + v>(weighted) * mix<plus, plus - minus>(squares);
}

/// [2]P on y^2 = x^3 + a x^2 + x, with a in every way of `coefficient`. Let s and t be the sum and
/// the difference of (x + z)^2 and (x - z)^2. Then [2]P is (s^2 - t^2 : 2st + a t^2) (Hisil, Egrice
/// and Yassi, 2020). Cost: 2M + 4S.
template <class G>
ISOSIMD_NOINLINE void double_by_squares(Sums<G>& p, const G& coefficient) {
  const G first = square(butterfly(p));
  const G squares = square(butterfly(first));
  const G terms = (mix<2 * (plus + minus), none>(first) + mix<none, v>(squares)) *
                  (mix<plus - minus, none>(first) + mix<none, v>(coefficient));
  p = mix<u - v, none>(squares) + mix<none, u + v>(terms);
}

/// [3]P (Algorithm 9). Cost: 7M + 5S.
template <class G>
ISOSIMD_NOINLINE void triple_point(G& thrice, const G& p, const PackedCurve<G>& curve) {
  constexpr Form doubled_x = Form::way(0), xx = Form::way(1);  // xx is (2x)^2
  const G squares = square(butterfly(p));
  G t(Unset{});
  apply_curve_constants(t, squares, curve);
  const G r =
      (mix<u, none>(t) + mix<none, 2 * x>(p)) * (mix<plus, none>(squares) + mix<none, 2 * x>(p));
  const G cubic = mix<u + v, u + v>(t) * (mix<2 * (plus + minus), none>(squares) + mix<-xx, xx>(r));
  t = square(mix<doubled_x, doubled_x>(r) - cubic);
  thrice = p * t;
}

/// P becomes [L^exponent]P, for L = 2 or 3.
template <unsigned L, class G>
void multiply_by_power(G& p, const PackedCurve<G>& curve, std::size_t exponent) {
  for (std::size_t i = 0; i < exponent; ++i) {
    if constexpr (L == 2) {
      double_point(p, p, curve);
    } else {
      triple_point(p, p, curve);
    }
  }
}

/// P + Q, from (x - z, x + z) of Q and from P - Q (Montgomery, 1987). Cost: 4M + 2S, or
/// one product less if `knowing` marks the difference as affine.
template <class G, class E, class Known>
ISOSIMD_INLINE inline void add_edwards_point(G& sum, const G& p, E&& q, const Known& difference) {
  const G crossed = std::forward<E>(q) * butterfly(p);
  const G squares = square(butterfly(crossed));
  sum = mix<z, x>(difference) * squares;
}

template <class G, class Known>
ISOSIMD_NOINLINE void add_points(G& sum, const G& p, const G& q, const Known& difference) {
  add_edwards_point(sum, p, mix<x - z, x + z>(q), difference);
}

/// How a ladder knows its curve.
enum class CurveBy : bool { constants, coefficient };

/// The one ladder step: each group of four ways (P, Q) becomes ([2]P, P + Q). `known` holds the
/// curve and the difference P - Q:
///
/// - By constants, it is (c24, a24, P - Q), and a step costs 8M + 4S. Each way that `knowing` marks
///   as one saves a product, so a normalised curve or an affine difference saves one each.
/// - By the coefficient, it is (anything, a, P - Q). A step doubles as `double_by_squares` does,
///   and costs 6M + 6S. All four ways of its second product are squares, which pays where the ways
///   run at once. `points` must be `Sums`.
template <CurveBy By = CurveBy::constants, class Points, class Known>
ISOSIMD_NOINLINE void ladder_step(Points& points, const Known& known) {
  using G = Packed<typename Points::Way, Points::size>;
  const G t = butterfly(points) * mix<a, b, b, a>(butterfly(points));
  if constexpr (By == CurveBy::coefficient) {
    const G squares = square(butterfly(t));
    const G r = (mix<none, b, c, d>(squares) + mix<2 * (a + b), none, none, none>(t)) *
                (mix<none, b, d, c>(known) + mix<a - b, none, none, none>(t));
    points = mix<none, a + b, c, d>(r) + mix<a - b, none, none, none>(squares);
  } else {
    const G r = mix<b, a - b, c + d, c - d>(t) *
                (mix<a, b, none, none>(known) + mix<none, none, c + d, c - d>(t));
    points = mix<a, a + b, c, d>(r) * (mix<a, a - b, none, none>(t) + mix<none, none, d, c>(known));
  }
}

/// The Montgomery ladder, from the highest bit down. Each group of four ways starts as (identity,
/// P). ones(bit) is the mask of the lanes whose k has that bit set. Returns the mask of the lanes
/// whose k is odd. Each group becomes ([k + 1]P, [k]P) in those lanes, and ([k]P, [k + 1]P) in the
/// others.
template <class G, class Known, class Ones>
ISOSIMD_INLINE inline typename G::Way::Mask montgomery_ladder(G& points, const Known& known,
                                                              std::size_t bits, Ones ones) {
  typename G::Way::Mask swapped;
  for (std::size_t bit = bits; bit-- > 0;) {
    const auto set = ones(bit);
    const auto swaps = set ^ std::exchange(swapped, set);
    if constexpr (OfSeparateWays<G>) {
      auto& ways = Access::limbs(points).part;
      for (std::size_t i = 0; i < G::size; ++i) {
        if (i % 4 < 2) StorageOfValue<G>::swap_way(swaps, ways[i], ways[i + 2]);
      }
    } else {
      conditional_assign(swaps, points, G(mix<c, d, a, b>(points)));
    }
    ladder_step(points, known);
  }
  return swapped;
}

/// An isogeny of degree 2, 3 or 4 for each point, on x-coordinates. A curve shares those with its
/// quadratic twist, so for an even degree the codomain may be the twist: see
/// curve/detail/twist.hpp.
template <unsigned Degree, class G>
struct Isogeny {
  static_assert(Degree >= 2 && Degree <= 4, "a small isogeny has degree 2, 3 or 4");

  /// (X - Z, X + Z) of the kernel point, and for degree 4 also (X^2 - Z^2, X^2 + Z^2).
  std::array<KeptSums<G>, Degree == 4 ? 2 : 1> constants;

  /// The point's order must be the degree, and (0, 0) must not be a multiple of it.
  /// Cost: M + S for degree 2, 2M + 4S for 3 (Algorithm 11), and 4S for 4 (Algorithm 10).
  ISOSIMD_NOINLINE void generate(const G& kernel, PackedCurve<G>& codomain) {
    constexpr Form xx = Form::way(0), zz = Form::way(1);
    constants[0] = mix<x - z, x + z>(kernel);
    codomain.shape = CurveShape::general;
    if constexpr (Degree == 2) {
      codomain.constants = mix<z, z - x>(kernel) * mix<z, x + z>(kernel);
    } else if constexpr (Degree == 3) {
      const G squares = square(butterfly(kernel));
      const G r = square(mix<2 * x, 2 * z>(kernel));
      codomain.constants = (mix<minus - plus, 2 * plus - minus>(squares) + mix<none, 2 * xx>(r)) *
                           (mix<zz, xx>(r) - mix<none, plus>(squares));
    } else {
      const G r = square(kernel);
      constants[1] = mix<xx - zz, xx + zz>(r);
      codomain.constants = square(mix<zz, xx>(r));
    }
  }

  /// Cost: 4M for degree 2, 4M + 2S for 3 (Algorithm 13), and 6M + 2S for 4.
  ISOSIMD_NOINLINE void push(G& p) const {
    G t = constants[0] * butterfly(p);
    if constexpr (Degree == 2) {
      p = p * mix<v + u, v - u>(t);
    } else if constexpr (Degree == 3) {
      const G squares = square(butterfly(t));
      p = p * squares;
    } else {
      p = square(butterfly(t));
      t = constants[1] * butterfly(p);
      p = p * butterfly(t);
    }
  }
};

/// Pair i of `all` becomes the isogeny source(i).
template <unsigned Degree, class G, class Source>
void join_isogenies(Isogeny<Degree, G>& all, Source source) {
  for (std::size_t k = 0; k < all.constants.size(); ++k) {
    join_pairs(all.constants[k], [&](std::size_t i) -> auto& { return source(i).constants[k]; });
  }
}

}  // namespace formula
}  // namespace isosimd::inline ISOSIMD_TARGET::detail
