/// \file
/// Sums of products on a kernel, with the carries and reductions that their bounds call for.
#pragma once

#include <isosimd/detail/core/unrolled.hpp>
#include <isosimd/detail/kernel/contract/bound.hpp>

#include <algorithm>
#include <array>
#include <cstddef>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The bounds of a sum of `Terms` products. Factors 2i and 2i + 1 make term i.
template <std::size_t Terms>
struct Factors {
  static constexpr std::size_t terms = Terms;
  std::array<Bound, 2 * Terms> bounds{};
  std::array<bool, 2 * Terms> squares{};  ///< set for both factors, if they are one value

  [[nodiscard]] constexpr ProductPlan<2 * Terms> plan(const Limits& limits) const {
    return plan_products(bounds, squares, limits);
  }
};

/// A sum of `Terms` products that waits for lanes.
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

/// x, of bound B, after the given fit. The result is x itself or `scratch`, which may be x.
template <class K, Fit How, Bound B>
const typename K::Element& fitted(const typename K::Element& x, typename K::Element& scratch) {
  if constexpr (How == Fit::as_is) {
    return x;
  } else {
    if constexpr (How == Fit::carried) {
      K::carry(scratch, x);
    } else {
      K::template shrink<B>(scratch, x);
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

  typename K::Element first;  // Apart, so that one which is not needed takes no stack.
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

/// A sum of a known number of products of reduced factors, in as few reductions as the columns
/// allow. The last product completes `result`, which may therefore be a factor.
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
      K::template shrink<limits.sum(limits.reduced, limits.reduced)>(sum, total_);
    }
  }

 private:
  Element& result_;
  std::size_t length_;
  std::size_t added_ = 0;
  typename K::Wide wide_;
  Element total_;
  Element part_;
};

/// result = the sum of left(k) * right(k) over k < length, which is at least one.
template <class K, class Left, class Right>
void sum_reduced_products(typename K::Element& result, std::size_t length, Left left, Right right) {
  [[maybe_unused]] const typename K::Environment environment;
  ProductSum<K> sum(result, length);
  for (std::size_t k = 0; k < length; ++k) sum.add(left(k), right(k));
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
