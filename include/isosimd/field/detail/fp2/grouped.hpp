/// \file
/// Fp2 with the real and imaginary parts in adjacent lanes, so that the base products of one
/// multiplication run in parallel.
#pragma once

#include <isosimd/field/detail/expression/mix_in_lanes.hpp>
#include <isosimd/field/detail/fp2/componentwise.hpp>

#include <array>
#include <cstddef>
#include <utility>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The (x * 2 * z)-way and (x * 4 * z)-way arithmetic of Cheng, Fotiadis, Großschädl and Ryan. The
/// element a0 + a1 i takes `Group` lanes of the base field F: [a0, a1] or [a0, a1, a0, a1].
template <class F, std::size_t Group>
class GroupedComplexBackend : public Componentwise<BackendOf<F>, 1> {
  using K = BackendOf<F>;
  using Parts = Componentwise<K, 1>;
  using Limbs = typename K::Element;

 public:
  using typename Parts::Element;
  static constexpr std::size_t lanes = F::lanes / Group;

  static void assemble(Element& result, const F& real, const F& imaginary) {
    for (std::size_t lane = 0; lane < F::lanes; ++lane) {
      const F& part = lane % 2 == 0 ? real : imaginary;
      K::copy_lane(result.part[0], lane, Access::limbs(part), lane / Group);
    }
  }

  static void extract(F& result, const Element& x, std::size_t part) {
    for (std::size_t lane = 0; lane < F::lanes; ++lane) {
      K::copy_lane(Access::limbs(result), lane, x.part[0], lane % lanes * Group + part);
    }
  }

  static void select(Element& result, const Mask<lanes>& mask, const Element& if_set,
                     const Element& if_clear) {
    K::select(result.part[0],
              F::Mask::from_words([&](std::size_t lane) { return mask.words()[lane / Group]; }),
              if_set.part[0], if_clear.part[0]);
  }

  template <Factors Shape>
  ISOSIMD_NOINLINE static void sum_products(
      Element& result, const std::array<const Element*, 2 * Shape.terms>& factors) {
    [[maybe_unused]] const typename K::Environment environment;
    if constexpr (Shape.terms == 1 && Shape.squares[0]) {
      square<Shape.bounds[0]>(result.part[0], factors[0]->part[0]);
    } else {
      multiply<Shape>(result.part[0], factors, std::make_index_sequence<Shape.terms>{});
    }
  }

 private:
  static constexpr Form re = Form::way(0), im = Form::way(1);
  static constexpr Form second_re = Form::way(2), second_im = Form::way(3);

  /// A bound for both y and -y. `product_fits` makes sure that it is storable.
  static constexpr Bound either_sign(Bound y) { return covering(y, K::negated(y)); }

  static constexpr OperandFits product_fits(Bound left, Bound right) {
    return cheapest_fits(left, right, 1, K::limits, [](Bound x, Bound y) {
      if (!K::limits.holds(either_sign(y))) return impossible_cost;
      // If the two products cannot share a reduction, the evaluator uses two. That is dear, but
      // possible.
      const int cost = Group == 2 ? fitting_cost(Factors<2>{{x, y, x, either_sign(y)}}, K::limits)
                                  : fitting_cost(Factors<1>{{x, either_sign(y)}}, K::limits);
      return std::min(cost, impossible_cost / 2);
    });
  }

  /// The expression for one product in Fp2, which may refer to `scratch`. Lane by lane, it is
  ///
  ///     Group = 2:   [a0, a0] * [b0, b1] + [a1, a1] * [-b1, b0]
  ///     Group = 4:   [a0, a0, a1, a1] * [b0, b1, -b1, b0].
  template <Bound Left, Bound Right>
  static auto term(const Limbs& left, const Limbs& right, Limbs (&scratch)[2]) {
    constexpr OperandFits fits = product_fits(Left, Right);
    using X = Borrowed<F, bound_after(fits.left, Left, K::limits)>;
    using Y = Borrowed<F, bound_after(fits.right, Right, K::limits)>;
    const auto& x = fitted<K, fits.left, Left>(left, scratch[0]);
    const auto& y = fitted<K, fits.right, Right>(right, scratch[1]);
    if constexpr (Group == 2) {
      return mix<re, re>(X{{}, x}) * Y{{}, y} + mix<im, im>(X{{}, x}) * mix<-im, re>(Y{{}, y});
    } else {
      return mix<re, re, second_im, second_im>(X{{}, x}) *
             mix<re, im, -second_im, second_re>(Y{{}, y});
    }
  }

  /// A sum of products (Algorithms 4 and 5). In a group of four, the two pairs of lanes are added
  /// after the reduction.
  template <Factors Shape, std::size_t... Term>
  static void multiply(Limbs& result, const std::array<const Element*, 2 * Shape.terms>& factors,
                       std::index_sequence<Term...>) {
    Limbs scratch[Shape.terms][2];
    evaluate_reduced(result, (... + term<Shape.bounds[2 * Term], Shape.bounds[2 * Term + 1]>(
                                        factors[2 * Term]->part[0], factors[2 * Term + 1]->part[0],
                                        scratch[Term])));
    if constexpr (Group == 4) {
      const auto terms = borrowed<F, K::limits.reduced>(result);
      evaluate_reduced(result, terms + mix<second_re, second_im, re, im>(terms));
    }
  }

  static constexpr Bound difference_bound(Bound x) {
    return covering(x, K::limits.sum(x, K::negated(x)));
  }

  static constexpr Fit square_fit(Bound operand) {
    return cheapest_fits(operand, operand, 1, K::limits,
                         [](Bound x, Bound) {
                           if (!K::limits.holds(difference_bound(x))) return impossible_cost;
                           return fitting_cost(
                               Factors<1>{{K::limits.sum(x, x), difference_bound(x)}}, K::limits);
                         })
        .left;
  }

  /// Squares as [a0 + a1, 2 a0] * [a0 - a1, a1] (Algorithm 7).
  template <Bound B>
  static void square(Limbs& result, const Limbs& operand) {
    constexpr Fit fit = square_fit(B);
    Limbs scratch;
    const auto x = borrowed<F, bound_after(fit, B, K::limits)>(fitted<K, fit, B>(operand, scratch));
    evaluate_reduced(result, mix<re + im, 2 * re>(x) * mix<re - im, im>(x));
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
