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

/// result = the sum of left(k) * right(k) over k < length, for reduced factors and a length of at
/// least one. Takes as few reductions as the columns allow. `result` may be a factor.
template <class K, class Left, class Right>
void sum_reduced_products(typename K::Element& result, std::size_t length, Left left, Right right) {
  constexpr Limits limits = K::limits;
  constexpr std::size_t run = limits.products_per_reduction();
  [[maybe_unused]] const typename K::Environment environment;

  const auto sum_run = [&](typename K::Element& sum, std::size_t first) {
    const std::size_t end = std::min(first + run, length);
    if (first + 1 == end) return K::multiply(sum, left(first), right(first));
    typename K::Wide wide;
    K::product(wide, left(first), right(first));
    for (std::size_t k = first + 1; k < end; ++k) K::add_product(wide, left(k), right(k));
    K::reduce(sum, wide);
  };

  if (length <= run) return sum_run(result, 0);
  typename K::Element total;
  typename K::Element part;
  sum_run(total, 0);
  for (std::size_t first = run; first < length; first += run) {
    sum_run(part, first);
    K::add(total, total, part);
    K::template shrink<limits.sum(limits.reduced, limits.reduced)>(
        first + run < length ? total : result, total);
  }
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
