/// \file
/// Fp2 with the parts of an element in neighbouring lanes, so that its products run at once.
#pragma once

#include <isosimd/detail/expression/packed.hpp>
#include <isosimd/detail/fp2/componentwise.hpp>
#include <isosimd/detail/kernel/limbs/shuffle.hpp>

#include <array>
#include <cstddef>
#include <utility>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The (x x 2 x z)-way and (x x 4 x z)-way arithmetic of Cheng, Fotiadis, Großschädl and Ryan.
/// An element a0 + a1 i is the lanes [a0, a1] of the field F, or in a group of four [a0, a1, a0,
/// a1].
template <class F, std::size_t Group>
class GroupedComplexKernel : public Componentwise<KernelOf<F>, 1> {
  using K = KernelOf<F>;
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

  /// For a reduced x.
  ISOSIMD_NOINLINE static void multiply_by_base(Element& result, const Element& x,
                                                const F& factor) {
    constexpr Bound reduced = K::limits.reduced;
    Element in_both_parts;
    assemble(in_both_parts, factor, factor);
    evaluate_reduced(result.part[0],
                     borrowed<F, reduced>(x.part[0]) * borrowed<F, reduced>(in_both_parts.part[0]));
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
  /// The bound of y and -y mixed. A value too large to negate is never left so by `product_fits`.
  static constexpr Bound either_sign(Bound y) { return covering(y, K::negated(y)); }

  static constexpr OperandFits product_fits(Bound left, Bound right) {
    return cheapest_fits(left, right, 1, K::limits, [](Bound x, Bound y) {
      if (!K::limits.holds(either_sign(y))) return impossible_cost;
      // Where one reduction cannot take both products, the evaluator uses two.
      const int cost = Group == 2 ? fitting_cost(Factors<2>{{x, y, x, either_sign(y)}}, K::limits)
                                  : fitting_cost(Factors<1>{{x, either_sign(y)}}, K::limits);
      return std::min(cost, impossible_cost / 2);
    });
  }

  /// One term's share of the lanes' sums, as an expression over `scratch`. In groups of two it is
  /// [a0, a0] [b0, b1] + [a1, a1] [-b1, b0], and of four [a0, a0, a1, a1] [b0, b1, -b1, b0].
  template <Bound Left, Bound Right>
  static auto term(const Limbs& left, const Limbs& right, Limbs (&scratch)[4]) {
    constexpr OperandFits fits = product_fits(Left, Right);
    constexpr Bound x_bound = bound_after(fits.left, Left, K::limits);
    constexpr Bound y_bound = bound_after(fits.right, Right, K::limits);
    auto& [first, second, turned, y_scratch] = scratch;
    const Limbs& x = fitted<K, fits.left, Left>(left, second);
    const Limbs& y = fitted<K, fits.right, Right>(right, y_scratch);
    if constexpr (Group == 2) {
      shuffle_groups<K, 0, 0>(first, x, x);
      shuffle_groups<K, 1, 1>(second, x, x);
      const Half<F, 0, y_bound> real{{}, y};
      const Half<F, 1, y_bound> imaginary{{}, y};
      return borrowed<F, x_bound>(first) * borrowed<F, y_bound>(y) +
             borrowed<F, x_bound>(second) * PackedFactor<F>::of(-imaginary, real, turned);
    } else {
      K::template subtract<y_bound>(turned, zero_element<K>, y);
      shuffle_groups<K, 0, 0, 3, 3>(first, x, x);
      shuffle_groups<K, 0, 1, 7, 2>(turned, y, turned);
      return borrowed<F, x_bound>(first) * borrowed<F, either_sign(y_bound)>(turned);
    }
  }

  /// Algorithms 4 and 5.
  template <Factors Shape, std::size_t... Term>
  static void multiply(Limbs& result, const std::array<const Element*, 2 * Shape.terms>& factors,
                       std::index_sequence<Term...>) {
    Limbs scratch[Shape.terms][4];
    evaluate_reduced(result, (... + term<Shape.bounds[2 * Term], Shape.bounds[2 * Term + 1]>(
                                        factors[2 * Term]->part[0], factors[2 * Term + 1]->part[0],
                                        scratch[Term])));
    if constexpr (Group == 4) {
      constexpr Bound reduced = K::limits.reduced;
      shuffle_groups<K, 2, 3, 0, 1>(scratch[0][0], result, result);
      evaluate_reduced(result, borrowed<F, reduced>(result) + borrowed<F, reduced>(scratch[0][0]));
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

  /// Algorithm 7.
  template <Bound B>
  static void square(Limbs& result, const Limbs& operand) {
    constexpr Fit fit = square_fit(B);
    constexpr Bound bound = bound_after(fit, B, K::limits);
    Limbs scratch;
    const Limbs& x = fitted<K, fit, B>(operand, scratch);
    const Half<F, 0, bound> real{{}, x};
    const Half<F, 1, bound> imaginary{{}, x};
    evaluate_packed(result, square_part<0>(real, imaginary), square_part<1>(real, imaginary));
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
