/// \file
/// Isogenies of degree 2^e with any kernel. The usual formulas fail if the kernel contains (0, 0).
/// After any step, (0, 0) lies in the kernel of the dual, so only the first step can have that
/// case. It computes both formulas, and each lane selects one.
#pragma once

#include <isosimd/curve/detail/origin_isogeny.hpp>
#include <isosimd/curve/detail/packed_chain.hpp>

#include <array>
#include <cstddef>
#include <span>
#include <type_traits>
#include <utility>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// One isogeny of degree 2 or 4, whose kernel may contain (0, 0). The object is scratch.
template <unsigned Degree, Field F>
class AnyEvenIsogeny {
 public:
  /// Moves to the codomain. Returns the lanes whose curve and kernel were as required.
  ISOSIMD_NOINLINE typename F::Mask generate(const Point<F>& kernel, Curve<F>& curve) {
    const Point<F> order_two = Degree == 4 ? doubled(kernel, curve) : kernel;
    auto valid =
        is_identity(doubled(order_two, curve)) & ~(is_zero(order_two.z) | is_singular(curve));
    has_origin_ = is_zero(order_two.x);
    if constexpr (Degree == 4) {
      through_origin_.generate(kernel, curve, other_codomain_);
    } else {
      valid = valid & (through_origin_.generate(curve, other_codomain_) | ~has_origin_);
    }
    usual_.generate(kernel, curve);
    conditional_assign(has_origin_, curve.a24, other_codomain_.a24);
    conditional_assign(has_origin_, curve.c24, other_codomain_.c24);
    return valid;
  }

  void push(Point<F>& p) const {
    Point<F> other = p;
    through_origin_.push(other);
    usual_.push(p);
    conditional_assign(has_origin_, p, other);
  }

  /// For degree 2: the B of the codomain, as in `twist_after_two`. `kernel` is the point that was
  /// given to `generate`.
  [[nodiscard]] F twist(const Point<F>& kernel) const {
    return select(has_origin_, through_origin_.twist(), twist_after_two(kernel));
  }

 private:
  typename F::Mask has_origin_;
  KummerIsogeny<Degree, F> usual_;
  std::conditional_t<Degree == 4, OriginFourIsogeny<F>, OriginTwoIsogeny<F>> through_origin_;
  Curve<F> other_codomain_;
};

/// The first step, of degree 4, or of degree 8 for an odd exponent. Degree 8 is taken as 4 and then
/// 2, since a 2-isogeny with the kernel (0, 0) would need a square root.
template <Field F>
ISOSIMD_NOINLINE typename F::Mask first_even_step(Curve<F>& curve, Point<F> kernel,
                                                  bool has_degree_8, std::span<Point<F>> pushed) {
  Workspace<AnyEvenIsogeny<4, F>> first;
  const auto valid = first->generate(has_degree_8 ? doubled(kernel, curve) : kernel, curve);
  for (Point<F>& point : pushed) first->push(point);
  if (!has_degree_8) return valid;

  // x -> -x gives the same model as degree 2 followed by degree 4, which is the order in SIKE.
  first->push(kernel);
  KummerIsogeny<2, F> second;
  second.generate(kernel, curve);
  curve = reflected(curve);
  for (Point<F>& point : pushed) {
    second.push(point);
    point.x = -point.x;
  }
  return valid;
}

/// An isogeny of degree 2^exponent, for an exponent of at least 1. `curve` becomes the codomain or
/// its twist. Returns the B of the codomain B y^2 = x^3 + a x^2 + x, and the lanes whose curve and
/// kernel were as required.
template <Field F>
ISOSIMD_NOINLINE std::pair<F, typename F::Mask> run_even_chain_to_twist(
    Curve<F>& curve, const Point<F>& kernel, std::size_t exponent, std::span<Point<F>> passengers) {
  if (exponent == 1) {
    Workspace<AnyEvenIsogeny<2, F>> isogeny;
    const auto valid = isogeny->generate(kernel, curve);
    const F twist = isogeny->twist(kernel);  // The kernel may be one of the passengers.
    for (Point<F>& passenger : passengers) isogeny->push(passenger);
    return {twist, valid};
  }
  const F of_kernel = twist_of(kernel, curve);

  // For an odd exponent the first step has degree 8. No point is ever multiplied by that degree, so
  // the strategy treats every step as degree 4.
  const Strategy strategy = chain_strategy<2, F, 1>(exponent / 2, passengers.size());
  std::array<Chain<F>, 1> chain{{{&curve, &kernel, passengers}}};
  const auto first_step = [=](Curve<F>& domain, const Point<F>& generator,
                              std::span<Point<F>> pushed) {
    return first_even_step(domain, generator, exponent % 2 == 1, pushed);
  };
  in_environment<F>([&] { Workspace<PackedChains<2, F, 1>>(chain, strategy)->run(first_step); });
  return {twist_after_four(of_kernel, curve), chain[0].valid};
}

/// The same, but `curve` becomes the codomain itself. Returns the lanes whose curve and kernel were
/// as required, and whose codomain has a model with B = 1.
template <Field F>
typename F::Mask run_even_chain(Curve<F>& curve, const Point<F>& kernel, std::size_t exponent,
                                std::span<Point<F>> passengers) {
  const auto [twist, valid] = run_even_chain_to_twist(curve, kernel, exponent, passengers);
  return valid & untwist(twist, curve, passengers);
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
