/// \file
/// The steps of a 2^e- or 3^e-isogeny, and their costs.
#pragma once

#include <isosimd/core/detail/workspace.hpp>
#include <isosimd/curve/detail/kummer_isogeny.hpp>
#include <isosimd/strategy/costs.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The arithmetic of an isogeny of degree L^exponent. For L = 2 the steps have degree 4, except
/// that the first has degree 2 if the exponent is odd. No point is ever multiplied by the first
/// step's degree, so a strategy can ignore that exception.
template <unsigned L, Field F>
struct ChainSteps {
  static_assert(L == 2 || L == 3, "a chain of small isogenies has degree 2^e or 3^e");
  static constexpr unsigned degree = L == 2 ? 4 : 3;
  template <class G = Pair<F>>
  using Isogeny = formula::Isogeny<degree, G>;

  /// A point, and the isogeny that it must be pushed through.
  struct Push {
    Pair<F>* point;
    const Isogeny<>* isogeny;
  };

  static constexpr std::size_t count(std::size_t exponent) {
    return L == 2 ? (exponent + 1) / 2 : exponent;
  }

  static constexpr bool starts_with_degree_two(std::size_t exponent) {
    return L == 2 && exponent % 2 == 1;
  }

  /// The costs of one step, when `Chains` chains run together. Only a single chain has ways to
  /// spare for pushing several of its points at once.
  template <std::size_t Chains = 1>
  static constexpr StepCosts costs() {
    using Points = Packed<F, 2 * Chains>;
    constexpr Cost pushing = L == 2 ? 3 : 2;
    StepCosts step{.multiplication = cost<Points>(4, 2),
                   .evaluation = {cost<Points>(pushing, 1)},
                   .isogeny = cost<Points>(L == 2 ? 0 : 1, 2)};
    if (Chains == 1) step.evaluation[pairs_at_once<F> - 1] = cost<Pairs<F>>(pushing, 1);
    return step;
  }

  /// Multiplies packed points by the degree of `steps` steps.
  template <class G>
  static void multiply(G& points, const PackedCurve<G>& curves, std::size_t steps) {
    formula::multiply_by_power<L>(points, curves, L == 2 ? 2 * steps : steps);
  }

  /// The same for a point that is not packed.
  static void multiply(Point<F>& p, const Curve<F>& e, std::size_t steps,
                       CurveShape shape = CurveShape::general) {
    p = times_small_power<L>(p, L == 2 ? 2 * steps : steps, e, shape);
  }

  /// The lanes in which the curve is not singular, and `kernel` has the order of the first step and
  /// does not generate (0, 0). The later kernels are then valid too.
  ISOSIMD_NOINLINE static typename F::Mask suits_first_step(const Point<F>& kernel,
                                                            const Curve<F>& e,
                                                            std::size_t exponent) {
    struct Multiples {
      PackedCurve<Pair<F>> curve;
      Pair<F> point;
      Point<F> last;      ///< should have order L
      Point<F> identity;  ///< should be the identity
    };
    Workspace<Multiples> multiples;
    auto& [curve, point, last, identity] = *multiples;
    pack_curve(curve, e);
    pack_points(point, 1, [&](std::size_t) -> auto& { return kernel; });
    formula::multiply_by_power<L>(point, curve,
                                  L == 2 && !starts_with_degree_two(exponent) ? 1 : 0);
    point.unpack(last.x, last.z);
    formula::multiply_by_power<L>(point, curve, 1);
    point.unpack(identity.x, identity.z);
    return is_zero(identity.z) & ~(is_zero(last.x) | is_zero(last.z) | is_singular(e));
  }

  /// The first step, for a kernel without (0, 0). Replaces the curve and the `pushed` points with
  /// their images, and returns the lanes whose curve and kernel were as required.
  static typename F::Mask first_step(Curve<F>& curve, const Point<F>& kernel, std::size_t exponent,
                                     std::span<Point<F>> pushed) {
    const auto valid = suits_first_step(kernel, curve, exponent);
    const auto take = [&](auto isogeny) {
      isogeny->generate(kernel, curve);
      for (Point<F>& point : pushed) isogeny->push(point);
      return valid;
    };
    if constexpr (L == 2) {
      if (starts_with_degree_two(exponent)) return take(Workspace<KummerIsogeny<2, F>>());
    }
    return take(Workspace<KummerIsogeny<degree, F>>());
  }

  /// Maps each point through its own isogeny, as many at once as one product has room for.
  static void push(std::span<const Push> pushes) {
    while (!pushes.empty()) {
      const std::size_t size = std::min(pairs_at_once<F>, pushes.size());
      if constexpr (pairs_at_once<F> > 1) {
        if (size > 1) push_at_once(pushes.first(size));
      }
      if (size == 1) pushes[0].isogeny->push(*pushes[0].point);
      pushes = pushes.subspan(size);
    }
  }

 private:
  template <class G>
  static constexpr Cost cost(Cost products, Cost squares) {
    using Storage = StorageOfValue<G>;
    return products * Cost{Storage::cost(false)} + squares * Cost{Storage::cost(true)};
  }

  /// Pushes up to `pairs_at_once` points. Unused pairs get copies of the last one.
  ISOSIMD_NOINLINE static void push_at_once(std::span<const Push> pushes) {
    const auto push = [&](std::size_t i) { return pushes[std::min(i, pushes.size() - 1)]; };
    Isogeny<Pairs<F>> isogenies;
    Pairs<F> points(Unset{});
    join_isogenies(isogenies, [&](std::size_t i) -> auto& { return *push(i).isogeny; });
    join_pairs(points, [&](std::size_t i) -> auto& { return *push(i).point; });
    isogenies.push(points);
    for (std::size_t i = 0; i < pushes.size(); ++i) take_pair(*pushes[i].point, points, i);
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
