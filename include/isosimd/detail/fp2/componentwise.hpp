/// \file
/// What the kernels of extension fields share: sums part by part, and the fitting of operands.
#pragma once

#include <isosimd/detail/expression/evaluate.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The limits of a kernel that is given its factors' bounds, and so takes any.
constexpr Limits with_any_products(Limits limits) {
  limits.operand_weight = limits.storable.weight;
  limits.weight_products = 1 << 30;
  limits.magnitude_products = std::int64_t{1} << 62;
  return limits;
}

/// Everything but the products, for elements that are N elements of the kernel K under one bound.
template <class K, std::size_t N>
struct Componentwise {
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
  static void shrink(Element& result, const Element& x) {
    for (std::size_t i = 0; i < N; ++i) K::template shrink<B>(result.part[i], x.part[i]);
  }
};

/// Limbs of bound B, as an operand of expressions over F.
template <class F, Bound B>
Borrowed<F, B> borrowed(const ElementOf<F>& limbs) {
  return {{}, limbs};
}

/// The real or the imaginary `Part` of a square, in one product. It holds copies of the operands,
/// which therefore only refer to their limbs.
template <std::size_t Part, class Real, class Imaginary>
auto square_part(const Real& real, const Imaginary& imaginary) {
  if constexpr (Part == 0) {
    return (Real(real) + Imaginary(imaginary)) * (Real(real) - Imaginary(imaginary));
  } else {
    return (Real(real) + Real(real)) * Imaginary(imaginary);
  }
}

/// Costs count carries of one element of the base field.
inline constexpr int impossible_cost = 1000;

constexpr int fit_cost(Fit fit) { return fit == Fit::shrunk ? 3 : fit == Fit::carried ? 1 : 0; }

/// What the evaluator would spend on fitting the factors of a sum of products.
template <std::size_t Terms>
constexpr int fitting_cost(const Factors<Terms>& shape, const Limits& limits) {
  const auto plan = shape.plan(limits);
  int cost = plan.feasible ? 0 : impossible_cost;
  for (const Fit fit : plan.fits) cost += fit_cost(fit);
  return cost;
}

/// What is done to two operands before they are taken apart.
struct OperandFits {
  Fit left = Fit::as_is;
  Fit right = Fit::as_is;
  int cost = impossible_cost;
};

/// The fits of least total cost, for operands of `parts` elements each. Fitting an operand once
/// can spare fitting each of the sums made from it, which is what later(left, right) prices.
template <class Later>
constexpr OperandFits cheapest_fits(Bound left, Bound right, int parts, const Limits& limits,
                                    Later later) {
  OperandFits best;
  for (const Fit first : {Fit::as_is, Fit::carried, Fit::shrunk}) {
    for (const Fit second : {Fit::as_is, Fit::carried, Fit::shrunk}) {
      const int cost = parts * (fit_cost(first) + fit_cost(second)) +
                       later(bound_after(first, left, limits), bound_after(second, right, limits));
      if (cost < best.cost) best = {first, second, cost};
    }
  }
  return best;
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
