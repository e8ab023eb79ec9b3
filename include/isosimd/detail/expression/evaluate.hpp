/// \file
/// Evaluates expressions over a prime field. Each node's bound is known at compile time, and a
/// carry or a reduction goes only where the next operation's limit would be exceeded.
#pragma once

#include <isosimd/detail/expression/nodes.hpp>
#include <isosimd/detail/kernel/contract/contract.hpp>
#include <isosimd/detail/kernel/contract/products.hpp>

#include <array>
#include <cstddef>
#include <type_traits>
#include <utility>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The way in to a value's limbs.
struct Access {
  template <class F>
  struct Kernel {
    using type = typename F::Kernel;
  };

  template <class V>
  static constexpr auto& limbs(V& value) {
    return value.limbs_;
  }

  template <class V>
  static constexpr Bound bound() {
    return V::bound;
  }
};

template <class E>
using KernelOf = typename Access::Kernel<FieldOf<E>>::type;

template <class E>
using ElementOf = typename KernelOf<E>::Element;

/// Asks for a value whose limbs are about to be overwritten.
struct Unset {};

/// Limbs that lie elsewhere, as a value.
template <class F, Bound B>
struct Borrowed : Operand {
  using Field = F;
  static constexpr Bound bound = B;
  const ElementOf<F>& limbs_;
};

/// For each kind of node: its `bound`, and `run(result, node)`, which may alias any operand
/// because only its last step writes the result.
template <class E>
struct Evaluation;

/// For a sum of products: `shape<Negated>()`, and `gather<Negated>(node, factors, scratch)`, which
/// points to each factor, computed into its scratch element unless it is a value already.
template <class E>
struct Terms {};

template <class E>
concept SumOfProducts = requires { Terms<std::remove_cvref_t<E>>::template shape<false>(); };

/// The named fusion: a sum of products that takes one reduction.
template <class E>
concept Fused =
    SumOfProducts<E> &&
    Terms<std::remove_cvref_t<E>>::template shape<false>().plan(KernelOf<E>::limits).feasible;

/// If `Carries`, a sum is carried in the pass that makes it: see `CarriesFactors`.
template <class E, bool Carries>
concept CarriedSum = Carries && is_sum<std::remove_cvref_t<E>> && !Fused<E>;

template <class E, bool Carries = false>
constexpr Bound bound_of() {
  if constexpr (CarriedSum<E, Carries>) {
    return {1, bound_of<E>().magnitude};
  } else if constexpr (Value<E>) {
    return Access::bound<std::remove_cvref_t<E>>();
  } else if constexpr (Fused<E>) {
    return KernelOf<E>::limits.reduced;
  } else {
    return Evaluation<std::remove_cvref_t<E>>::bound;
  }
}

/// The limbs of e: a value's own, or else `scratch`.
template <bool Carries = false, class E>
const ElementOf<E>& evaluated(const E& e, ElementOf<E>& scratch) {
  if constexpr (Value<E>) {
    if constexpr (Verifies<KernelOf<E>>)
      KernelOf<E>::template verify<bound_of<E>()>(Access::limbs(e));
    return Access::limbs(e);
  } else {
    if constexpr (Fused<E>) {
      constexpr auto shape = Terms<E>::template shape<false>();
      std::array<const ElementOf<E>*, 2 * shape.terms> factors;
      ElementOf<E> computed[2 * shape.terms];
      Terms<E>::template gather<false>(e, factors.data(), computed);
      if constexpr (PlansProducts<KernelOf<E>>) {
        KernelOf<E>::template sum_products<shape>(scratch, factors);
      } else {
        sum_products<KernelOf<E>, shape>(scratch, factors);
      }
    } else if constexpr (CarriedSum<E, Carries>) {
      Evaluation<E>::template run<true>(scratch, e);
    } else {
      Evaluation<E>::run(scratch, e);
    }
    if constexpr (Verifies<KernelOf<E>>)
      KernelOf<E>::template verify<bound_of<E, Carries>()>(scratch);
    return scratch;
  }
}

/// As `evaluated`, and reduced if `Shrinks`.
template <bool Shrinks, class E>
const ElementOf<E>& evaluated_within(const E& e, ElementOf<E>& scratch) {
  using K = KernelOf<E>;
  const auto& limbs = evaluated(e, scratch);
  if constexpr (Shrinks && bound_of<E>() != K::limits.reduced) {
    [[maybe_unused]] const typename K::Environment environment;
    return fitted<K, Fit::shrunk, bound_of<E>()>(limbs, scratch);
  } else {
    return limbs;
  }
}

/// result = e, reduced.
template <class E>
void evaluate_reduced(ElementOf<E>& result, const E& e) {
  const auto& limbs = evaluated_within<true>(e, result);
  if constexpr (Value<E> && bound_of<E>() == KernelOf<E>::limits.reduced) result = limbs;
}

/// Lazy sums: limb by limb, after shrinking whichever operands would overflow the storage.
template <class L, class R, bool Subtracts>
struct Evaluation<Sum<L, R, Subtracts>> {
  using K = KernelOf<L>;

  static constexpr Bound right_bound(bool shrunk) {
    return shrunk ? K::limits.reduced : bound_of<R>();
  }

  static constexpr Bound total(bool left_shrunk, bool right_shrunk) {
    const Bound right = right_bound(right_shrunk);
    return K::limits.sum(left_shrunk ? K::limits.reduced : bound_of<L>(),
                         Subtracts ? K::negated(right) : right);
  }

  static constexpr bool shrinks_right =
      !K::limits.holds(total(false, false)) && !K::limits.holds(total(true, false));
  static constexpr bool shrinks_left = !K::limits.holds(total(false, shrinks_right));
  static constexpr Bound bound = total(shrinks_left, shrinks_right);
  static_assert(K::limits.holds(bound));

  template <bool Carries = false>
  static void run(typename K::Element& result, const Sum<L, R, Subtracts>& e) {
    typename K::Element left_scratch;
    typename K::Element right_scratch;
    const auto& left = evaluated_within<shrinks_left>(e.left, left_scratch);
    const auto& right = evaluated_within<shrinks_right>(e.right, right_scratch);
    if constexpr (Subtracts && Carries) {
      K::template subtract_carried<right_bound(shrinks_right)>(result, left, right);
    } else if constexpr (Subtracts) {
      K::template subtract<right_bound(shrinks_right)>(result, left, right);
    } else if constexpr (Carries) {
      K::add_carried(result, left, right);
    } else {
      K::add(result, left, right);
    }
  }
};

template <class E>
struct Evaluation<Negation<E>> {
  using K = KernelOf<E>;
  static constexpr bool shrinks = !K::limits.holds(K::negated(bound_of<E>()));
  static constexpr Bound inner = shrinks ? K::limits.reduced : bound_of<E>();
  static constexpr Bound bound = K::negated(inner);

  template <bool Carries = false>
  static void run(typename K::Element& result, const Negation<E>& e) {
    typename K::Element scratch;
    const auto& operand = evaluated_within<shrinks>(e.operand, scratch);
    if constexpr (Carries) {
      K::template subtract_carried<inner>(result, zero_element<K>, operand);
    } else {
      K::template subtract<inner>(result, zero_element<K>, operand);
    }
  }
};

/// The operand, or a node for its negative. A subtracted product negates one factor, which costs
/// less than negating the double-length columns.
template <bool Negated, class E>
decltype(auto) with_sign(const E& e) {
  if constexpr (Negated) {
    return Negation<const E&>{e};
  } else {
    return (e);
  }
}

template <bool Negated, class E>
constexpr Bound factor_bound() {
  return bound_of<std::conditional_t<Negated, Negation<const E&>, E>,
                  CarriesFactors<KernelOf<E>>>();
}

template <class L, class R>
struct Terms<Product<L, R>> {
  static constexpr bool carries = CarriesFactors<KernelOf<L>>;

  template <bool Negated>
  static constexpr Factors<1> shape() {
    return {{factor_bound<Negated, L>(), factor_bound<false, R>()}, {false, false}};
  }

  template <bool Negated, class Element>
  static void gather(const Product<L, R>& e, const Element** factors, Element* scratch) {
    factors[0] = &evaluated<carries>(with_sign<Negated>(e.left), scratch[0]);
    factors[1] = &evaluated<carries>(e.right, scratch[1]);
  }
};

template <class E>
struct Terms<Square<E>> {
  static constexpr bool carries = CarriesFactors<KernelOf<E>>;
  static constexpr Bound bound = factor_bound<false, E>();
  using Computed = Borrowed<FieldOf<E>, bound>;

  template <bool Negated>
  static constexpr Factors<1> shape() {
    return {{factor_bound<Negated, Computed>(), bound}, {!Negated, !Negated}};
  }

  template <bool Negated, class Element>
  static void gather(const Square<E>& e, const Element** factors, Element* scratch) {
    factors[1] = &evaluated<carries>(e.operand, scratch[1]);
    factors[0] = factors[1];
    if constexpr (Negated) {
      const Computed operand{{}, *factors[1]};
      factors[0] = &evaluated<carries>(with_sign<true>(operand), scratch[0]);
    }
  }
};

template <SumOfProducts L, SumOfProducts R, bool Subtracts>
struct Terms<Sum<L, R, Subtracts>> {
  using Left = Terms<std::remove_cvref_t<L>>;
  using Right = Terms<std::remove_cvref_t<R>>;

  template <bool Negated>
  static constexpr auto shape() {
    return concatenated(Left::template shape<Negated>(),
                        Right::template shape<Negated != Subtracts>());
  }

  template <bool Negated, class Element>
  static void gather(const Sum<L, R, Subtracts>& e, const Element** factors, Element* scratch) {
    constexpr std::size_t skip = 2 * Left::template shape<Negated>().terms;
    Left::template gather<Negated>(e.left, factors, scratch);
    Right::template gather<Negated != Subtracts>(e.right, factors + skip, scratch + skip);
  }
};

template <SumOfProducts E>
struct Terms<Negation<E>> {
  using Inner = Terms<std::remove_cvref_t<E>>;

  template <bool Negated>
  static constexpr auto shape() {
    return Inner::template shape<!Negated>();
  }

  template <bool Negated, class Element>
  static void gather(const Negation<E>& e, const Element** factors, Element* scratch) {
    Inner::template gather<!Negated>(e.operand, factors, scratch);
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
