/// \file
/// The steps of a 2^e- or 3^e-isogeny, their costs, and their use of spare lanes.
#pragma once

#include <isosimd/curve/montgomery/small_isogeny.hpp>
#include <isosimd/detail/core/workspace.hpp>
#include <isosimd/detail/curve/bundle.hpp>
#include <isosimd/strategy/costs.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <span>
#include <tuple>
#include <type_traits>
#include <utility>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Lane i is source(i), a point over F.
template <class F, std::size_t N, class Source>
Point<Several<F, N>> gathered_points(Source source) {
  return {gathered<F, N>([&](std::size_t i) -> const F& { return source(i).x; }),
          gathered<F, N>([&](std::size_t i) -> const F& { return source(i).z; })};
}

template <class F, std::size_t N, class Destination>
void scatter_points(const Point<Several<F, N>>& points, Destination destination) {
  scatter<F, N>(points.x, [&](std::size_t i) -> F& { return destination(i).x; });
  scatter<F, N>(points.z, [&](std::size_t i) -> F& { return destination(i).z; });
}

/// Lanes 0 and 1 are these curves.
template <class F>
Curve<Several<F, 2>> both_curves(const Curve<F>& first, const Curve<F>& second) {
  return {both(first.a24, second.a24), both(first.c24, second.c24)};
}

template <class F>
UnitCurve<Several<F, 2>> both_curves(const UnitCurve<F>& first, const UnitCurve<F>& second) {
  return {both(first.a24, second.a24)};
}

/// The cost of `count` independent products in F. One that has a lane to itself costs 100.
template <class F>
constexpr Cost products_cost(std::size_t count, bool squares) {
  if constexpr (!Bundles<F>) {
    return count * (squares ? 78 : 100);
  } else {
    Cost total = 0;
    while (count > 0) {
      const std::size_t group = lanes_per_product(F::ways, count, squares);
      total += group == 1 ? (squares ? 86 : 112) : group == 4 ? 52 : squares ? 46 : 72;
      count -= std::min(count, F::ways / group);
    }
    return total;
  }
}

/// The arithmetic of an isogeny of degree L^exponent. For L = 2 the steps have degree 4, but for
/// the first, which has degree 2 if the exponent is odd. No point is ever multiplied by the first
/// step's degree, so a strategy need not know that.
template <unsigned L, Field F>
class ChainSteps {
  static_assert(L == 2 || L == 3, "a chain of small isogenies has degree 2^e or 3^e");

 public:
  static constexpr unsigned degree = L == 2 ? 4 : 3;
  using Isogeny = SmallIsogeny<degree, F>;

  /// A point that waits for the isogeny of a step.
  struct Push {
    Point<F>* point;
    const Isogeny* isogeny;
  };

  /// `most_pushes` bounds the length of a list given to `push`.
  ChainSteps(std::size_t exponent, std::size_t most_pushes)
      : exponent_(exponent), mix_(costs(), most_pushes) {}

  static constexpr std::size_t count(std::size_t exponent) {
    return L == 2 ? (exponent + 1) / 2 : exponent;
  }

  /// The costs of a step of `chains` chains that advance together, counted in waves of products.
  static constexpr StepCosts costs(std::size_t chains = 1) {
    const auto waves = [](std::size_t width, Cost of_products, Cost of_squares) {
      return of_products * products_cost<F>(2 * width, false) +
             of_squares * products_cost<F>(2 * width, true);
    };
    StepCosts one{.multiplication = waves(chains, 4, 2),
                  .isogeny = waves(chains, L == 2 ? 0 : 1, 2)};
    for (std::size_t width = 1; width <= widest; width *= 2) {
      const Cost cost = waves(width, L == 2 ? 3 : 2, 1);
      one.evaluation[width - 1] = width > 1 && width == F::ways ? cost * 15 / 16 : cost;
    }
    if (chains == 1) return one;
    const WidthMix mix(one, chains * StepCosts::max_width);
    for (std::size_t i = 0; i < StepCosts::max_width; ++i) {
      one.evaluation[i] = mix.cost(chains * (i + 1));
    }
    return one;
  }

  /// Multiplies p by the degree of `steps` steps, on any curve that `double_into` takes.
  static void multiply(auto& p, const auto& e, std::size_t steps) {
    multiply_by_prime(p, e, L == 2 ? 2 * steps : steps);
  }

  /// The same for two points at once, each on its own curve. They are packed if each wave then
  /// fills the lanes, which a unit curve's lone product would not.
  template <class E>
  ISOSIMD_NOINLINE static void multiply_both(std::array<Point<F>, 2>& points, const E& first,
                                             const E& second, std::size_t steps) {
    if constexpr (F::ways == 4 && std::is_same_v<E, Curve<F>>) {
      auto& [p, q] = points;
      PackedPair<Several<F, 4>> packed;
      PackedPair<Several<F, 4>> constants;
      packed.pack(p.x, p.z, q.x, q.z);
      constants.pack(first.c24, first.a24, second.c24, second.a24);
      multiply(packed, PackedCurve(constants), steps);
      packed.unpack(p.x, p.z, q.x, q.z);
    } else {
      const auto point = [&](std::size_t i) -> Point<F>& { return points[i]; };
      auto bundled = gathered_points<F, 2>(point);
      multiply(bundled, both_curves(first, second), steps);
      scatter_points<F, 2>(bundled, point);
    }
  }

  /// Whether this step has degree 2.
  [[nodiscard]] bool is_half(std::size_t step) const {
    return L == 2 && step == 0 && exponent_ % 2 == 1;
  }

  /// The lanes in which `kernel` suits the first step. If so, the later kernels suit theirs.
  [[nodiscard]] ISOSIMD_NOINLINE typename F::Mask suits_first_step(const Point<F>& kernel,
                                                                   const Curve<F>& e) const {
    // The multiple that should have order L, and the one that should be the identity.
    Workspace<std::array<Point<F>, 2>> multiples;
    auto& [last, identity] = *multiples;
    multiply_by_prime(last = kernel, e, L == 2 && !is_half(0) ? 1 : 0);
    multiply_by_prime(identity = last, e, 1);
    return is_zero(identity.z) & ~(is_zero(last.x) | is_zero(last.z) | is_singular(e));
  }

  /// The isogeny of a step from its kernel. One of degree 2 fills the first two constants.
  void generate(std::size_t step, const Point<F>& kernel, Isogeny& isogeny,
                Curve<F>& codomain) const {
    if constexpr (L == 2) {
      if (is_half(step)) return generate_half(kernel, isogeny, codomain);
    }
    isogeny.generate(kernel, codomain);
  }

  /// Maps each point through its isogeny, in the cheapest mix of widths. `half` says whether these
  /// isogenies, all or none, have degree 2.
  void push(std::span<const Push> pushes, bool half) const {
    if constexpr (L == 2) {
      if (half) return push_half(pushes);
    }
    while (!pushes.empty()) {
      const std::size_t width = mix_.width(pushes.size());
      const std::size_t count = std::min(width, pushes.size());
      push_at_once<widest>(pushes.first(count), width);
      pushes = pushes.subspan(count);
    }
  }

 private:
  static constexpr std::size_t widest =
      Bundles<F> ? std::bit_floor(std::min(F::ways, StepCosts::max_width)) : 1;

  template <class P, class E>
  ISOSIMD_NOINLINE static void multiply_by_prime(P& p, const E& e, std::size_t times) {
    for (std::size_t i = 0; i < times; ++i) {
      if constexpr (L == 2) {
        double_into(p, p, e);
      } else {
        triple_into(p, p, e);
      }
    }
  }

  /// Lanes that are left over repeat the last point.
  template <std::size_t N>
  static void push_at_once(std::span<const Push> pushes, std::size_t width) {
    if constexpr (N == 1) {
      pushes[0].isogeny->push(*pushes[0].point);
    } else if (width == N) {
      push_several<N>(pushes);
    } else {
      push_at_once<N / 2>(pushes, width);
    }
  }

  template <std::size_t N>
  ISOSIMD_NOINLINE static void push_several(std::span<const Push> pushes) {
    const auto push = [&](std::size_t i) { return pushes[std::min(i, pushes.size() - 1)]; };
    const auto point = [&](std::size_t i) -> Point<F>& { return *push(i).point; };
    const auto isogeny = [&]<std::size_t... K>(std::index_sequence<K...>) {
      return SmallIsogeny<degree, Several<F, N>>{{gathered<F, N>(
          [&](std::size_t i) -> const F& { return push(i).isogeny->constants[K]; })...}};
    }(std::make_index_sequence<std::tuple_size_v<decltype(Isogeny::constants)>>{});
    auto points = gathered_points<F, N>(point);
    isogeny.push(points);
    scatter_points<F, N>(points, point);
  }

  ISOSIMD_NOINLINE static void generate_half(const Point<F>& kernel, Isogeny& isogeny,
                                             Curve<F>& codomain) {
    SmallIsogeny<2, F> half;
    half.generate(kernel, codomain);
    std::ranges::copy(half.constants, isogeny.constants.begin());
  }

  ISOSIMD_NOINLINE static void push_half(std::span<const Push> pushes) {
    for (const auto& [point, isogeny] : pushes) {
      SmallIsogeny<2, F>{{isogeny->constants[0], isogeny->constants[1]}}.push(*point);
    }
  }

  std::size_t exponent_;
  WidthMix mix_;
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
