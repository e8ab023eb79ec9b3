/// \file
/// Evaluates the nodes that hold an integer: `n * x`, and the n of `x + n`. A small constant takes
/// doublings and additions. Any other integer may be secret, and takes a full product.
#pragma once

#include <isosimd/field/detail/expression/base_product.hpp>

#include <cstdint>
#include <type_traits>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Small multiples of a reduced element of F, by double-and-add. The factor is not part of any
/// type, so the running sum is tracked at run time, as the number of reduced terms in it.
template <class F>
class SmallMultiples {
  using K = BackendOf<F>;
  using Element = typename K::Element;
  static constexpr Bound reduced = K::limits.reduced;

  static constexpr Bound bound_of_terms(int terms) {
    return terms == 1 ? reduced : K::limits.sum(bound_of_terms(terms - 1), reduced);
  }

  /// The most terms in the running sum. It stops at 16, since the partial reduction of wide limbs
  /// takes longer for a larger bound.
  static constexpr int most_terms = [] {
    int terms = 16;
    while (!K::limits.holds(bound_of_terms(terms))) --terms;
    return terms;
  }();
  static_assert(most_terms >= 2);

  /// The most terms in a result. With two, `2 * a` is just `a + a`. With four, `3 * a` and `4 * a`
  /// need no reduction either. Four are allowed if such a sum can be multiplied without a carry.
  static constexpr int result_terms = [] {
    // A backend of Fp2 accepts any factor, so its base field's limits are the ones that count.
    const auto plan =
        plan_products<2>({bound_of_terms(4), reduced}, {}, BackendOf<PrimeFieldOf<F>>::limits);
    return most_terms >= 4 && plan.feasible && plan.fits[0] == Fit::as_is ? 4 : 2;
  }();

 public:
  /// The bound of every result. A negative multiple is reduced first, and then negated.
  static constexpr Bound bound = covering(bound_of_terms(result_terms), K::negated(reduced));

  /// result = factor * operand, for a public factor. The result may be the operand.
  ISOSIMD_NOINLINE static void compute(Element& result, const Element& operand, int factor) {
    Element saved;
    const bool is_aliased = &result == &operand;
    if (is_aliased) saved = operand;
    const Element& x = is_aliased ? saved : operand;
    const auto magnitude = static_cast<std::uint64_t>(factor < 0 ? -factor : factor);
    const Element* sum = &x;
    int terms = 1;
    const auto reduce_beyond = [&](int most) {
      if (terms <= most) return;
      if constexpr (!K::limits.reduces_sums) {
        evaluate_reduced(result, Borrowed<F, bound_of_terms(most_terms)>{{}, result});
      }
      terms = 1;
    };
    for (int bit = bit_length_vartime(magnitude) - 1; bit-- > 0; sum = &result) {
      reduce_beyond(most_terms / 2);
      K::add(result, *sum, *sum);
      terms *= 2;
      if ((magnitude >> bit & 1) == 0) continue;
      reduce_beyond(most_terms - 1);
      K::add(result, result, x);
      ++terms;
    }
    reduce_beyond(factor < 0 ? 1 : result_terms);
    if (factor < 0) K::template subtract<reduced>(result, zero_element<K>, *sum);
    if (factor == 0 || factor == 1) result = factor == 0 ? zero_element<K> : x;
  }
};

/// result = n * x, for a reduced x, in a time that does not depend on n.
template <class F>
ISOSIMD_NOINLINE void multiply_by_integer(ElementOf<F>& result, const ElementOf<F>& x,
                                          const AnyInteger& n) {
  evaluate_reduced(
      result, Borrowed<F, BackendOf<F>::limits.reduced>{{}, x} * PrimeFieldOf<F>::from_integer(n));
}

template <class E>
struct Evaluation<Multiple<E>> {
  using F = FieldOf<E>;
  using K = BackendOf<E>;
  static constexpr Bound bound = SmallMultiples<F>::bound;

  ISOSIMD_INLINE static void run(ElementOf<E>& result, const Multiple<E>& e) {
    ElementOf<E> scratch;
    const auto& x = evaluated_within<true>(e.operand, scratch);
    if (!e.factor.is_small) {
      multiply_by_integer<F>(result, x, e.factor.value);
    } else if (e.factor.small == 2) {  // The most common factor is inlined.
      K::add(result, x, x);
    } else {
      SmallMultiples<F>::compute(result, x, e.factor.small);
    }
  }
};

/// In a sum of products, n * (a * b) is the term (n * a) * b, and so shares the sum's reduction.
template <class L, class R>
struct Terms<Multiple<Product<L, R>>> {
  using Left = Multiple<const std::remove_cvref_t<L>&>;
  using Term = Terms<Product<Left, const std::remove_cvref_t<R>&>>;

  template <bool Negated>
  static constexpr Factors<1> shape() {
    return Term::template shape<Negated>();
  }

  template <bool Negated, class Element>
  ISOSIMD_INLINE static void gather(const Multiple<Product<L, R>>& e, const Element** factors,
                                    Element* scratch) {
    Term::template gather<Negated>({{e.operand.left, e.factor}, e.operand.right}, factors, scratch);
  }
};

/// Likewise n * square(a) is the term (n * a) * a, for which a is computed once.
template <class E>
struct Terms<Multiple<Square<E>>> {
  using Computed = typename Terms<Square<E>>::Computed;
  using Term = Terms<Multiple<Product<Computed, Computed>>>;

  template <bool Negated>
  static constexpr Factors<1> shape() {
    return Term::template shape<Negated>();
  }

  template <bool Negated, class Element>
  ISOSIMD_INLINE static void gather(const Multiple<Square<E>>& e, const Element** factors,
                                    Element* scratch) {
    const Computed a{{}, evaluated<CarriesFactors<BackendOf<E>>>(e.operand.operand, scratch[1])};
    Term::template gather<Negated>({{a, a}, e.factor}, factors, scratch);
  }
};

/// On its own, n * square(a) is faster with the backend's squaring than as such a term.
template <class E>
inline constexpr bool fuses_alone<Multiple<E>> = false;

template <class F>
struct Evaluation<Embedded<F, IntegerOperand>> {
  static constexpr Bound bound = BackendOf<F>::limits.reduced;

  ISOSIMD_NOINLINE static void run(ElementOf<F>& result, const Embedded<F, IntegerOperand>& e) {
    const IntegerOperand& n = e.operand;
    if (!n.is_small) {
      evaluate_reduced(result, F::from_integer(n.value));
    } else if (n.small == 0 || n.small == 1) {
      evaluate_reduced(result, n.small == 0 ? F::zero() : F::one());
    } else {
      SmallMultiples<F>::compute(result, Access::limbs(F::one()), n.small);
      evaluate_reduced(result, Borrowed<F, SmallMultiples<F>::bound>{{}, result});
    }
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
