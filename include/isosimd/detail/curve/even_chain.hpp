/// \file
/// Isogenies of degree 2^e with any kernel. After a step, (0, 0) generates the way back, so only
/// the opening step can meet it. That step runs both formulas, and each lane keeps one.
#pragma once

#include <isosimd/detail/curve/chain_steps.hpp>
#include <isosimd/detail/curve/kernel_walk.hpp>
#include <isosimd/detail/curve/origin_isogeny.hpp>
#include <isosimd/strategy/optimal.hpp>

#include <cstddef>
#include <span>
#include <type_traits>
#include <vector>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// One isogeny of degree 2 or 4. The object is scratch.
template <unsigned Degree, Field F>
class AnyEvenIsogeny {
 public:
  /// Moves to the codomain. Returns the lanes whose curve and kernel were as required.
  ISOSIMD_NOINLINE typename F::Mask generate(const Point<F>& kernel, Curve<F>& curve) {
    const Point<F> half = Degree == 4 ? doubled(kernel, curve) : kernel;
    auto valid = is_identity(doubled(half, curve)) & ~(is_zero(half.z) | is_singular(curve));
    has_origin_ = is_zero(half.x);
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

 private:
  typename F::Mask has_origin_;
  SmallIsogeny<Degree, F> usual_;
  std::conditional_t<Degree == 4, OriginFourIsogeny<F>, OriginTwoIsogeny<F>> through_origin_;
  Curve<F> other_codomain_;
};

/// The opening step, of degree 4 or else 8. The latter takes its factor 4 first, since a lone
/// 2-isogeny through (0, 0) needs a square root.
template <Field F>
ISOSIMD_NOINLINE typename F::Mask open_even_chain(Curve<F>& curve, Point<F> kernel,
                                                  bool has_degree_8, std::span<Point<F>> targets) {
  Workspace<AnyEvenIsogeny<4, F>> first;
  const auto valid = first->generate(has_degree_8 ? doubled(kernel, curve) : kernel, curve);
  for (Point<F>& target : targets) first->push(target);
  if (!has_degree_8) return valid;

  // The reflection gives the model that the steps would give in the other order.
  first->push(kernel);
  SmallIsogeny<2, F> second;
  second.generate(kernel, curve);
  curve = reflected(curve);
  for (Point<F>& target : targets) {
    second.push(target);
    target.x = -target.x;
  }
  return valid;
}

/// For an exponent of at least 1. Returns the lanes whose curve and kernel were as required.
template <Field F>
ISOSIMD_NOINLINE typename F::Mask walk_even_chain(Curve<F>& curve, const Point<F>& kernel,
                                                  std::size_t exponent,
                                                  std::span<Point<F>> passengers) {
  typename F::Mask valid;
  if (exponent == 1) {
    Workspace<AnyEvenIsogeny<2, F>> isogeny;
    valid = isogeny->generate(kernel, curve);
    for (Point<F>& passenger : passengers) isogeny->push(passenger);
    return valid;
  }

  // No point is multiplied by the opening step's degree, so to the strategy it is like the others.
  using Steps = ChainSteps<2, F>;
  const Strategy strategy =
      optimal_strategy(exponent / 2, Steps::costs(), {.passengers = passengers.size()});
  const Steps steps(exponent, strategy.depth() + passengers.size());
  Workspace<typename Steps::Isogeny> isogeny;
  std::vector<typename Steps::Push> pushes;
  walk_kernel(
      strategy, kernel, passengers,
      [&](Point<F> p, StepRange range) {
        Steps::multiply(p, curve, range.size());
        return p;
      },
      [&](std::size_t step, const Point<F>& generator, std::span<Point<F>> targets) {
        if (step == 0) {
          valid = open_even_chain(curve, generator, exponent % 2 == 1, targets);
          return;
        }
        isogeny->generate(generator, curve);
        pushes.clear();
        for (Point<F>& target : targets) pushes.push_back({&target, &*isogeny});
        steps.push(pushes, false);
      });
  return valid;
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
