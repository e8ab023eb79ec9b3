/// \file
/// Fp2 with one element per lane. The real and the imaginary parts are separate base elements.
#pragma once

#include <isosimd/field/detail/expression/together.hpp>
#include <isosimd/field/detail/fp2/componentwise.hpp>
#include <isosimd/simd/mask.hpp>

#include <array>
#include <cstddef>
#include <utility>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The (x * 1 * z)-way arithmetic of Cheng, Fotiadis, Großschädl and Ryan, over the base field F.
template <class F>
class SplitComplexBackend : public Componentwise<BackendOf<F>, 2> {
  using K = BackendOf<F>;
  using Parts = Componentwise<K, 2>;

 public:
  using typename Parts::Element;
  static constexpr std::size_t lanes = F::lanes;

  static void assemble(Element& result, const F& real, const F& imaginary) {
    result.part[0] = Access::limbs(real);
    result.part[1] = Access::limbs(imaginary);
  }

  static void extract(F& result, const Element& x, std::size_t part) {
    Access::limbs(result) = x.part[part];
  }

  static void select(Element& result, const Mask<lanes>& mask, const Element& if_set,
                     const Element& if_clear) {
    for (std::size_t i = 0; i < 2; ++i) {
      K::select(result.part[i], mask, if_set.part[i], if_clear.part[i]);
    }
  }

  template <Factors Shape>
  ISOSIMD_NOINLINE static void sum_products(
      Element& result, const std::array<const Element*, 2 * Shape.terms>& factors) {
    [[maybe_unused]] const typename K::Environment environment;
    constexpr Bound left = Shape.bounds[0];
    constexpr Bound right = Shape.bounds[1];
    if constexpr (Shape.terms == 1 && Shape.squares[0]) {
      square<left>(result, *factors[0]);
    } else if constexpr (Shape.terms == 1 && karatsuba_fits(left, right).cost < impossible_cost) {
      karatsuba<left, right>(result, *factors[0], *factors[1]);
    } else {
      constexpr std::make_index_sequence<Shape.terms> terms;
      evaluate_parts(result, product_part<0, Shape>(factors.data(), terms),
                     product_part<1, Shape>(factors.data(), terms));
    }
  }

 private:
  /// The expression for the real (0) or imaginary (1) `Part` of a sum of products. It uses the
  /// schoolbook method, with four base products for each term.
  template <std::size_t Part, Factors Shape, std::size_t... Term>
  static auto product_part(const Element* const* factors, std::index_sequence<Term...>) {
    const auto product = [&]<std::size_t T>(std::size_t left, std::size_t right) {
      return borrowed<F, Shape.bounds[2 * T]>(factors[2 * T]->part[left]) *
             borrowed<F, Shape.bounds[2 * T + 1]>(factors[2 * T + 1]->part[right]);
    };
    if constexpr (Part == 0) {
      return (... +
              (product.template operator()<Term>(0, 0) - product.template operator()<Term>(1, 1)));
    } else {
      return (... +
              (product.template operator()<Term>(0, 1) + product.template operator()<Term>(1, 0)));
    }
  }

  /// The expression for that `Part` of a square (Algorithm 6).
  template <std::size_t Part, Bound B>
  static auto square_part(const Element& x) {
    const auto real = [&] { return borrowed<F, B>(x.part[0]); };
    const auto imaginary = [&] { return borrowed<F, B>(x.part[1]); };
    if constexpr (Part == 0) {
      return (real() + imaginary()) * (real() - imaginary());
    } else {
      return (real() + real()) * imaginary();
    }
  }

  static constexpr OperandFits karatsuba_fits(Bound left, Bound right) {
    if constexpr (MultipliesComplex<K>) {
      return cheapest_fits(left, right, 2, K::limits, [](Bound x, Bound y) {
        return K::can_multiply_complex(x, y) ? 0 : impossible_cost;
      });
    } else {
      return {};
    }
  }

  /// Multiplies with three base products and two reductions (Algorithm 3).
  template <Bound Left, Bound Right>
  static void karatsuba(Element& result, const Element& left, const Element& right) {
    constexpr OperandFits fits = karatsuba_fits(Left, Right);
    Element left_scratch;
    Element right_scratch;
    const Element& x = fitted<Parts, fits.left, Left>(left, left_scratch);
    const Element& y = fitted<Parts, fits.right, Right>(right, right_scratch);
    K::multiply_complex(result.part[0], result.part[1], x.part[0], x.part[1], y.part[0], y.part[1]);
  }

  template <class Real, class Imaginary>
  static void evaluate_parts(Element& result, const Real& real, const Imaginary& imaginary) {
    typename K::Element* const parts[]{&result.part[0], &result.part[1]};
    evaluate_simultaneously<K>(parts, real, imaginary);
  }

  static constexpr Fit square_fit(Bound operand) {
    return cheapest_fits(operand, operand, 2, K::limits,
                         [](Bound x, Bound) {
                           const Bound sum = K::limits.sum(x, x);
                           const Bound difference = K::limits.sum(x, K::negated(x));
                           return fitting_cost(Factors<1>{{sum, difference}}, K::limits) +
                                  fitting_cost(Factors<1>{{sum, x}}, K::limits);
                         })
        .left;
  }

  static constexpr bool backend_squares([[maybe_unused]] Bound operand) {
    if constexpr (SquaresComplex<K>) return K::can_square_complex(operand);
    return false;
  }

  template <Bound B>
  static void square(Element& result, const Element& operand) {
    constexpr Fit fit = backend_squares(B) ? Fit::as_is : square_fit(B);
    Element scratch;
    const Element& x = fitted<Parts, fit, B>(operand, scratch);
    constexpr Bound bound = bound_after(fit, B, K::limits);
    if constexpr (backend_squares(bound)) {
      K::template square_complex<bound>(result.part[0], result.part[1], x.part[0], x.part[1]);
    } else {
      evaluate_parts(result, square_part<0, bound>(x), square_part<1, bound>(x));
    }
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
