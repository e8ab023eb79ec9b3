/// \file
/// Turns the spellings of Sage that points, curves and `Integers` lack into compile errors of one
/// sentence.
#pragma once

#include <isosimd/core/detail/refusal.hpp>
#include <isosimd/field/fp.hpp>

#include <concepts>

// Argument-dependent lookup finds this namespace through the empty base classes.
namespace isosimd::inline ISOSIMD_TARGET::detail::curve_mistakes {

#define ISOSIMD_REFUSE_METHOD(name, sentence) ISOSIMD_REFUSE(sentence, Refused name(...) const)

/// The base of every kind of point.
struct PointTag {
  ISOSIMD_REFUSE_METHOD(order, "order is no method: write point_order(p, curve)");
  ISOSIMD_REFUSE_METHOD(xy, "xy is no method: write auto [x, y, valid] = affine(p)");
  ISOSIMD_REFUSE_METHOD(weil_pairing, "a pairing is no method: write weil_pairing(p, q, curve, n)");
  ISOSIMD_REFUSE_METHOD(tate_pairing, "a pairing is no method: write tate_pairing(p, q, curve, n)");
  ISOSIMD_REFUSE("a point has no index: write affine(p), or p.x and p.z for x as a fraction",
                 Refused operator[](const R&) const);
  ISOSIMD_REFUSE("a point is no bool: is_identity(p) gives a Mask",
                 explicit operator L() const requires std::same_as<L, bool>);
};

/// The base of `Curve`.
struct CurveTag {
  ISOSIMD_REFUSE_METHOD(operator(), "a curve is no function: write CurvePoint(curve, x, y)");
  ISOSIMD_REFUSE_METHOD(j_invariant, "j_invariant is no method: write j_invariant(curve)");
  ISOSIMD_REFUSE_METHOD(
      order, "nothing here counts points: write point_order(p, curve) for a point's order");
  ISOSIMD_REFUSE_METHOD(gens, "gens is no method: write torsion_basis_vartime(curve, \"p + 1\")");
  ISOSIMD_REFUSE_METHOD(lift_x, "lift_x is no method: write lift_x(x, curve)");
  ISOSIMD_REFUSE_METHOD(random_point, "random_point is no method: write random_point(curve)");
  ISOSIMD_REFUSE_METHOD(torsion_basis, "write torsion_basis_vartime(curve, n), which is no method");
  ISOSIMD_REFUSE_METHOD(isogeny,
                        "an isogeny is no object: write smooth_isogeny(curve, kernel, n, points)");
  ISOSIMD_REFUSE_METHOD(short_weierstrass_model,
                        "write weierstrass_model(curve), which is no method");
};

/// The base of `Integers`.
struct IntegersTag {};

#undef ISOSIMD_REFUSE_METHOD

// The overloads take their operands by conversion, so any real operator that applies is the better
// match.

struct Anything {
  template <class T>
  Anything(const T&);  // NOLINT: it stands for the operand
};

/// A point that the caller has yet to check.
struct UncheckedPoint {
  template <std::derived_from<PointTag> T>
  UncheckedPoint(const Masked<T>&);  // NOLINT: likewise
  template <std::derived_from<PointTag> T, class E>
  UncheckedPoint(const Result<T, E>&);  // NOLINT: likewise
};

struct NoPoint {
  template <class T>
    requires(!std::derived_from<T, PointTag> && !std::convertible_to<T, UncheckedPoint>)
  NoPoint(const T&);  // NOLINT: likewise
};

struct AnythingChecked {
  template <class T>
    requires(!std::convertible_to<T, UncheckedPoint>)
  AnythingChecked(const T&);  // NOLINT: likewise
};

template <class L, class R>
concept IntegerOperands =
    (std::derived_from<L, IntegersTag> || std::derived_from<R, IntegersTag>) &&
    std::convertible_to<L, NoPoint> && std::convertible_to<R, NoPoint>;

#define ISOSIMD_UNCHECKED                                                                    \
  "this point may have failed: check a Result and use .value(), or write CurvePoint(curve, " \
  "lift_x(x, curve))"
#define ISOSIMD_REFUSE_OPERANDS(name)                                                            \
  ISOSIMD_REFUSE(ISOSIMD_UNCHECKED, Refused name(UncheckedPoint, Anything));                     \
  ISOSIMD_REFUSE(ISOSIMD_UNCHECKED, Refused name(AnythingChecked, UncheckedPoint));              \
  ISOSIMD_REFUSE("Integers have no arithmetic: compute on the points, or with a public cpp_int", \
                 Refused name(const L&, const R&) requires IntegerOperands<L, R>)

ISOSIMD_REFUSE_OPERANDS(operator+);
ISOSIMD_REFUSE_OPERANDS(operator-);
ISOSIMD_REFUSE_OPERANDS(operator*);
ISOSIMD_REFUSE_OPERANDS(operator%);

#undef ISOSIMD_REFUSE_OPERANDS
#undef ISOSIMD_UNCHECKED

#define ISOSIMD_NO_CURVE                                                                          \
  "only a CurvePoint knows its curve: write CurvePoint(curve, p), or use point_sum(p, q, curve) " \
  "and multiple(p, k, curve)"

ISOSIMD_REFUSE(ISOSIMD_NO_CURVE, Refused operator+(const PointTag&, const PointTag&));
ISOSIMD_REFUSE(ISOSIMD_NO_CURVE, Refused operator-(const PointTag&, const PointTag&));
ISOSIMD_REFUSE(ISOSIMD_NO_CURVE, Refused operator+=(const PointTag&, const PointTag&));
ISOSIMD_REFUSE(ISOSIMD_NO_CURVE, Refused operator-=(const PointTag&, const PointTag&));
ISOSIMD_REFUSE(ISOSIMD_NO_CURVE, Refused operator*(NoPoint, const PointTag&));
ISOSIMD_REFUSE(ISOSIMD_NO_CURVE, Refused operator*(const PointTag&, NoPoint));
ISOSIMD_REFUSE("a point compares with one of its own kind: write p.x_only(), or is_identity(p)",
               Refused operator==(const PointTag&, Anything));
ISOSIMD_REFUSE("a point compares with one of its own kind: write p.x_only(), or is_identity(p)",
               Refused operator!=(const PointTag&, Anything));
ISOSIMD_REFUSE("a Point stands for both P and -P: to negate, lift it with lift_x(p, curve)",
               Refused operator-(const PointTag&));
ISOSIMD_REFUSE("points have no product: write k * p for an integer k, or p + q",
               Refused operator*(const PointTag&, const PointTag&));
ISOSIMD_REFUSE("a point has no quotient: multiply by an inverse modulo its order",
               Refused operator/(const PointTag&, Anything));
ISOSIMD_REFUSE("a point is no element: write is_identity(p)", Refused is_zero(const PointTag&));

#undef ISOSIMD_NO_CURVE

}  // namespace isosimd::inline ISOSIMD_TARGET::detail::curve_mistakes
