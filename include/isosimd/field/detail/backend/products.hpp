/// \file
/// Computes sums of products with lazy reduction, and inserts the carries and partial reductions
/// that their bounds require.
#pragma once

#include <isosimd/core/detail/unrolled.hpp>
#include <isosimd/field/detail/backend/bound.hpp>

#include <algorithm>
#include <array>
#include <cstddef>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The bounds of the factors in a sum of `Terms` products. Term i is factor 2i times factor 2i + 1.
template <std::size_t Terms>
struct Factors {
  static constexpr std::size_t terms = Terms;
  std::array<Bound, 2 * Terms> bounds{};
  std::array<bool, 2 * Terms> squares{};  ///< set for both factors, if they are one value

  [[nodiscard]] constexpr ProductPlan<2 * Terms> plan(const Limits& limits) const {
    return plan_products(bounds, squares, limits);
  }
};

/// One of the independent sums that a backend runs at once: where its factors and its result lie.
template <class Element, std::size_t Terms>
struct PendingSum {
  Element* result;
  const Element* factors[2 * Terms];
};

template <class K>
inline constexpr typename K::Element zero_element{};

template <std::size_t M, std::size_t N>
constexpr Factors<M + N> concatenated(const Factors<M>& first, const Factors<N>& second) {
  Factors<M + N> both;
  for (std::size_t i = 0; i < 2 * (M + N); ++i) {
    both.bounds[i] = i < 2 * M ? first.bounds[i] : second.bounds[i - 2 * M];
    both.squares[i] = i < 2 * M ? first.squares[i] : second.squares[i - 2 * M];
  }
  return both;
}

/// Carries or partially reduces x, whose bound is B, as `How` says. Returns x itself or `scratch`,
/// which may alias x.
template <class K, Fit How, Bound B>
const typename K::Element& fitted(const typename K::Element& x, typename K::Element& scratch) {
  if constexpr (How == Fit::as_is) {
    return x;
  } else {
    if constexpr (How == Fit::carried) {
      K::carry(scratch, x);
    } else {
      K::template partial_reduce<B>(scratch, x);
    }
    return scratch;
  }
}

/// result = the sum of products that `Shape` describes, with one reduction.
template <class K, Factors Shape>
void sum_products(typename K::Element& result,
                  const std::array<const typename K::Element*, 2 * Shape.terms>& factors) {
  static constexpr auto plan = Shape.plan(K::limits);
  static_assert(plan.feasible);
  [[maybe_unused]] const typename K::Environment environment;

  typename K::Element first;  // Not an array, so that an unused one takes no stack.
  [[maybe_unused]] typename K::Element second;
  if constexpr (Shape.terms > 1) {
    typename K::Wide wide;
    unrolled<0, Shape.terms>([&]<int Term>() ISOSIMD_INLINE {
      constexpr std::size_t i = 2 * Term;
      const auto& x = fitted<K, plan.fits[i], Shape.bounds[i]>(*factors[i], first);
      const auto& y = Shape.squares[i] ? x
                                       : fitted<K, plan.fits[i + 1], Shape.bounds[i + 1]>(
                                             *factors[i + 1], second);
      (Term == 0 ? K::product : K::add_product)(wide, x, y);
    });
    K::reduce(result, wide);
  } else if constexpr (Shape.squares[0]) {
    K::square(result, fitted<K, plan.fits[0], Shape.bounds[0]>(*factors[0], first));
  } else {
    K::multiply(result, fitted<K, plan.fits[0], Shape.bounds[0]>(*factors[0], first),
                fitted<K, plan.fits[1], Shape.bounds[1]>(*factors[1], second));
  }
}

/// A sum of `length` products of reduced factors, where the length is known only at run time. Each
/// run of as many products as the limits allow shares one reduction. Only the last call of `add`
/// writes `result`, so it may be one of the factors.
template <class K>
class ProductSum {
  using Element = typename K::Element;
  static constexpr Limits limits = K::limits;
  static constexpr std::size_t run = limits.products_per_reduction();

 public:
  ProductSum(Element& result, std::size_t length) : result_(result), length_(length) {}

  ISOSIMD_NOINLINE void add(const Element& x, const Element& y) {
    const bool is_first_run = added_ < run;
    const bool starts_run = added_++ % run == 0;
    const bool is_last = added_ == length_;
    const bool ends_run = is_last || added_ % run == 0;
    Element& sum = is_last ? result_ : total_;
    Element& reduced = is_first_run ? sum : part_;

    if (starts_run && ends_run) {
      K::multiply(reduced, x, y);
    } else {
      starts_run ? K::product(wide_, x, y) : K::add_product(wide_, x, y);
      if (ends_run) K::reduce(reduced, wide_);
    }
    if (ends_run && !is_first_run) {
      K::add(total_, total_, part_);
      K::template partial_reduce<limits.sum(limits.reduced, limits.reduced)>(sum, total_);
    }
  }

 private:
  [[no_unique_address]] typename K::Environment environment_;
  Element& result_;
  std::size_t length_;
  std::size_t added_ = 0;
  typename K::Wide wide_;
  Element total_;
  Element part_;
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
