/// \file
/// Tells a curve from its quadratic twist. Formulas on x give an isogeny's codomain as B y^2 = x^3
/// + a x^2 + x, where B is the leading coefficient of the map on x, up to squares. For an odd
/// degree, B is a square. For an even degree it may not be, and then y^2 = x^3 + a x^2 + x is the
/// twist of the codomain.
#pragma once

#include <isosimd/curve/point.hpp>
#include <isosimd/field/fp2_functions.hpp>

#include <array>
#include <span>
#include <tuple>

namespace isosimd::inline ISOSIMD_TARGET::detail {

template <Field F>
inline constexpr bool has_root_of_minus_one = HasBase<F> || F::Prime::value[0] % 4 == 1;

/// The B after the 2-isogeny x -> x (k x - 1) / (x - k), whose kernel has the x-coordinate k.
template <Field F>
F twist_after_two(const Point<F>& kernel) {
  return kernel.x * kernel.z;
}

/// The d of the twist d y^2 = x^3 + a x^2 + x on which the point lies, up to squares. It is
/// the cubic at x / z, times (2 c24 z^2)^2.
template <Field F>
ISOSIMD_NOINLINE F twist_of(const Point<F>& p, const Curve<F>& e) {
  // The cubic is x ((x - 1)^2 + (a + 2) x).
  const auto [plus, minus] = together(square(p.x + p.z), square(p.x - p.z));
  const F four_xz = plus - minus;
  const F quadratic = e.c24 * minus + e.a24 * four_xz;
  return quadratic * F(four_xz * e.c24);
}

/// The B after a chain of degree 2^e with e > 1, whose kernel lay on the twist by d. By the Weil
/// pairing, the points of order 4 in the dual's kernel then lie on the twist by -d. Their x is 1,
/// where the cubic is a + 2. So no step need keep track of B.
template <Field F>
F twist_after_four(const F& d, const Curve<F>& codomain) {
  return -d * F(codomain.a24 * codomain.c24);
}

/// Applies x -> -x, which turns a into -a and B into -B.
template <Field F>
Curve<F> reflected(const Curve<F>& e) {
  return {e.c24 - e.a24, e.c24};
}

/// If B and -1 are both non-squares, x -> -x makes B a square, and leaves (0, 0) where it is. This
/// applies that map in the lanes that need it.
template <Field F>
class Reflection {
  using Mask = typename F::Mask;

 public:
  Reflection() = default;

  /// A composite modulus has no Legendre symbol, so there the map is never applied.
  explicit Reflection(const F& b) : is_twist_(has_prime_modulus<F>() ? ~is_square(b) : Mask()) {}

  /// The lanes in which B is a square afterwards.
  [[nodiscard]] Mask untwists() const {
    return has_root_of_minus_one<F> ? ~is_twist_ : Mask::all();
  }

  void apply(Curve<F>& e) const {
    if constexpr (!has_root_of_minus_one<F>) conditional_assign(is_twist_, e.a24, e.c24 - e.a24);
  }

  void apply(Point<F>& p) const {
    if constexpr (!has_root_of_minus_one<F>) conditional_assign(is_twist_, p.x, -p.x);
  }

 private:
  Mask is_twist_;
};

/// The model with the coordinate (x - root) / unit. It multiplies B by the unit.
template <Field F>
struct OtherModel {
  F root;  ///< of x^2 + a x + 1
  F unit;  ///< a square root of the cubic's slope there
  typename F::Mask exists;

  /// The new a, times the unit.
  [[nodiscard]] F numerator(const F& a) const { return root + root + root + a; }
};

/// The models that take another point of order 2 to the origin, up to the unit's sign. Costs three
/// square roots.
template <Field F>
ISOSIMD_NOINLINE std::array<OtherModel<F>, 2> other_models(const F& a) {
  const F half_a = a * F::template power_of_two<-1>();
  const F discriminant = square(half_a) - F::one();
  const F offset = sqrt(discriminant);
  const auto model_at = [&](const F& root) -> OtherModel<F> {
    const F slope = square(root) - F::one();
    const F unit = sqrt(slope);
    return {root, unit, equal(F(square(offset)), discriminant) & equal(F(square(unit)), slope)};
  };
  return {model_at(offset - half_a), model_at(-offset - half_a)};
}

/// For a field in which -1 is a square, so that `Reflection` cannot help. In the lanes of
/// `pending`, moves to another model whose unit is not a square, which makes B one. Returns the
/// pending lanes that have no such model.
template <Field F>
ISOSIMD_NOINLINE typename F::Mask move_origin(typename F::Mask pending, Curve<F>& curve,
                                              std::span<Point<F>> points) {
  const F a = curve.coefficient();
  OtherModel<F> chosen{F::zero(), F::one(), {}};
  for (const OtherModel<F>& model : other_models(a)) {
    const auto suits = pending & model.exists & ~is_square(model.unit);
    conditional_assign(suits, chosen.root, model.root);
    conditional_assign(suits, chosen.unit, model.unit);
    pending = pending & ~suits;
  }
  const F two_c = chosen.unit + chosen.unit;
  curve = {chosen.numerator(a) + two_c, two_c + two_c};
  for (Point<F>& p : points) {
    assign_together(std::tie(p.x, p.z), p.x - chosen.root * p.z, chosen.unit * p.z);
  }
  return pending;
}

/// Moves b y^2 = x^3 + a x^2 + x and its points to a model with B = 1. Returns the lanes that have
/// one. Over Fp2, `move_origin` is not tried: it costs square roots, and no supersingular curve
/// needs it.
template <Field F>
ISOSIMD_NOINLINE typename F::Mask untwist(const F& b, Curve<F>& curve, std::span<Point<F>> points) {
  const Reflection<F> reflection(b);
  if constexpr (has_root_of_minus_one<F> && !HasBase<F>) {
    if (has_prime_modulus<F>()) return ~move_origin(~reflection.untwists(), curve, points);
  }
  reflection.apply(curve);
  for (Point<F>& p : points) reflection.apply(p);
  return reflection.untwists();
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
