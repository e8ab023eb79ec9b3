/// \file
/// What the backends of Fp2 and of separate ways share: sums part by part, and the choice of which
/// operands to carry or reduce.
#pragma once

#include <isosimd/field/detail/expression/evaluate.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The limits of a backend that `PlansProducts`. It carries and reduces its own factors, so it
/// accepts any storable ones.
constexpr Limits with_any_products(Limits limits) {
  limits.operand_weight = limits.storable.weight;
  limits.weight_products = 1 << 30;
  limits.magnitude_products = std::int64_t{1} << 62;
  return limits;
}

/// Every member but the products, for an element that consists of N elements of the backend K. All
/// N share one bound.
template <class K, std::size_t N>
struct Componentwise {
  using Part = K;
  struct Element {
    typename K::Element part[N];
  };
  using Environment = typename K::Environment;
  static constexpr Limits limits = with_any_products(K::limits);
  static constexpr bool carries_factors = CarriesFactors<K>;

  static constexpr Bound negated(Bound x) { return K::negated(x); }

  static void add(Element& result, const Element& x, const Element& y) {
    for (std::size_t i = 0; i < N; ++i) K::add(result.part[i], x.part[i], y.part[i]);
  }

  template <Bound B>
  static void subtract(Element& result, const Element& x, const Element& y) {
    for (std::size_t i = 0; i < N; ++i) {
      K::template subtract<B>(result.part[i], x.part[i], y.part[i]);
    }
  }

  static void add_carried(Element& result, const Element& x, const Element& y) {
    for (std::size_t i = 0; i < N; ++i) K::add_carried(result.part[i], x.part[i], y.part[i]);
  }

  template <Bound B>
  static void subtract_carried(Element& result, const Element& x, const Element& y) {
    for (std::size_t i = 0; i < N; ++i) {
      K::template subtract_carried<B>(result.part[i], x.part[i], y.part[i]);
    }
  }

  template <Bound B>
    requires Verifies<K>
  static void verify(const Element& x) {
    for (const auto& part : x.part) K::template verify<B>(part);
  }

  static void carry(Element& result, const Element& x) {
    for (std::size_t i = 0; i < N; ++i) K::carry(result.part[i], x.part[i]);
  }

  template <Bound B>
  static void partial_reduce(Element& result, const Element& x) {
    for (std::size_t i = 0; i < N; ++i) K::template partial_reduce<B>(result.part[i], x.part[i]);
  }
};

/// Wraps limbs of bound B as an operand of expressions over F, without copying them.
template <class F, Bound B>
Borrowed<F, B> borrowed(const ElementOf<F>& limbs) {
  return {{}, limbs};
}

/// The unit of these costs is one `carry` in the base field. A partial reduction costs three.
inline constexpr int impossible_cost = 1000;

constexpr int fit_cost(Fit fit) { return fit == Fit::reduced ? 3 : fit == Fit::carried ? 1 : 0; }

/// The cost of the carries and partial reductions that a sum of products needs.
template <std::size_t Terms>
constexpr int fitting_cost(const Factors<Terms>& shape, const Limits& limits) {
  const auto plan = shape.plan(limits);
  int cost = plan.feasible ? 0 : impossible_cost;
  for (const Fit fit : plan.fits) cost += fit_cost(fit);
  return cost;
}

/// How to prepare the two operands of a product in Fp2, before their parts are combined.
struct OperandFits {
  Fit left = Fit::as_is;
  Fit right = Fit::as_is;
  int cost = impossible_cost;
};

/// Finds the cheapest way to prepare two operands of `parts` base elements each. Carrying an
/// operand once can save carrying each sum of its parts. later(left, right) gives the cost of that
/// later work, for operands with those bounds.
template <class Later>
constexpr OperandFits cheapest_fits(Bound left, Bound right, int parts, const Limits& limits,
                                    Later later) {
  OperandFits best;
  for (const Fit first : {Fit::as_is, Fit::carried, Fit::reduced}) {
    for (const Fit second : {Fit::as_is, Fit::carried, Fit::reduced}) {
      const int cost = parts * (fit_cost(first) + fit_cost(second)) +
                       later(bound_after(first, left, limits), bound_after(second, right, limits));
      if (cost < best.cost) best = {first, second, cost};
    }
  }
  return best;
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
