/// \file
/// Evaluates expressions with lazy reduction. Each node's bound is known at compile time, and a
/// carry or a partial reduction is inserted only where the next operation's limit would be
/// exceeded.
///
/// Evaluation is inlined, so that the nodes themselves are never stored in memory.
#pragma once

#include <isosimd/field/detail/backend/common/storage.hpp>
#include <isosimd/field/detail/backend/contract.hpp>
#include <isosimd/field/detail/backend/products.hpp>
#include <isosimd/field/detail/expression/nodes.hpp>

#include <array>
#include <cstddef>
#include <type_traits>
#include <utility>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Gives the library access to a value's private backend, limbs and bound.
struct Access {
  template <class F>
  struct Backend {
    using type = typename F::Backend;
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
using BackendOf = typename Access::Backend<FieldOf<E>>::type;

template <class E>
using ElementOf = typename BackendOf<E>::Element;

/// Tells a constructor to leave the limbs uninitialised, as they are about to be overwritten.
struct Unset {};

/// A reference to limbs within the bound B, as an operand of expressions over F.
template <class F, Bound B>
struct Borrowed : Operand {
  using Field = F;
  static constexpr Bound bound = B;
  const ElementOf<F>& limbs_;
};

/// Each kind of node specialises this with its `bound` and `run(result, node)`. The result may be
/// an operand of the node, because only the last operation writes it.
template <class E>
struct Evaluation;

/// Each node that is a sum of products specialises this. `shape<Negated>()` gives the factors'
/// bounds. `gather<Negated>(node, factors, scratch)` sets a pointer to each factor, and first
/// computes into `scratch` those that are not values.
template <class E>
struct Terms {};

template <class E>
concept SumOfProducts = requires { Terms<std::remove_cvref_t<E>>::template shape<false>(); };

/// False for a node that is faster unfused when it stands alone. It still shares the reduction of a
/// larger sum of products.
template <class E>
inline constexpr bool fuses_alone = true;

/// A sum of products that takes one reduction.
template <class E>
concept Fused =
    SumOfProducts<E> && fuses_alone<std::remove_cvref_t<E>> &&
    Terms<std::remove_cvref_t<E>>::template shape<false>().plan(BackendOf<E>::limits).feasible;

/// A sum that is carried in the same pass that adds it, for a backend that `CarriesFactors`.
template <class E, bool Carries>
concept CarriedSum = Carries && is_sum<std::remove_cvref_t<E>> && !Fused<E>;

template <class E, bool Carries = false>
constexpr Bound bound_of() {
  if constexpr (CarriedSum<E, Carries>) {
    return {1, bound_of<E>().magnitude};
  } else if constexpr (Value<E>) {
    return Access::bound<std::remove_cvref_t<E>>();
  } else if constexpr (Fused<E>) {
    return BackendOf<E>::limits.reduced;
  } else {
    return Evaluation<std::remove_cvref_t<E>>::bound;
  }
}

/// Returns the limbs of e: a value's own, or else `scratch`, into which the node is computed.
template <bool Carries = false, class E>
ISOSIMD_INLINE inline const ElementOf<E>& evaluated(const E& e, ElementOf<E>& scratch) {
  if constexpr (Value<E>) {
    if constexpr (Verifies<BackendOf<E>>)
      BackendOf<E>::template verify<bound_of<E>()>(Access::limbs(e));
    return Access::limbs(e);
  } else {
    if constexpr (Fused<E>) {
      constexpr auto shape = Terms<E>::template shape<false>();
      std::array<const ElementOf<E>*, 2 * shape.terms> factors;
      ElementOf<E> computed[2 * shape.terms];
      Terms<E>::template gather<false>(e, factors.data(), computed);
      if constexpr (PlansProducts<BackendOf<E>>) {
        BackendOf<E>::template sum_products<shape>(scratch, factors);
      } else {
        sum_products<BackendOf<E>, shape>(scratch, factors);
      }
    } else if constexpr (CarriedSum<E, Carries>) {
      Evaluation<E>::template run<true>(scratch, e);
    } else {
      Evaluation<E>::run(scratch, e);
    }
    if constexpr (Verifies<BackendOf<E>>)
      BackendOf<E>::template verify<bound_of<E, Carries>()>(scratch);
    return scratch;
  }
}

/// Like `evaluated`. If the flag is set, a partial reduction brings the result to the reduced
/// bound.
template <bool Reduces, class E>
ISOSIMD_INLINE inline const ElementOf<E>& evaluated_within(const E& e, ElementOf<E>& scratch) {
  using K = BackendOf<E>;
  const auto& limbs = evaluated(e, scratch);
  if constexpr (Reduces && bound_of<E>() != K::limits.reduced) {
    [[maybe_unused]] const typename K::Environment environment;
    return fitted<K, Fit::reduced, bound_of<E>()>(limbs, scratch);
  } else {
    return limbs;
  }
}

/// result = e, reduced.
template <class E>
ISOSIMD_INLINE inline void evaluate_reduced(ElementOf<E>& result, const E& e) {
  const auto& limbs = evaluated_within<true>(e, result);
  if constexpr (Value<E> && bound_of<E>() == BackendOf<E>::limits.reduced)
    copy_limbs(result, limbs);
}

/// A sum is computed limb by limb, without carries. An operand is partially reduced first only if
/// the sum would otherwise exceed the storable bound.
template <class L, class R, bool Subtracts>
struct Evaluation<Sum<L, R, Subtracts>> {
  using K = BackendOf<L>;

  static constexpr Bound right_bound(bool reduced) {
    return reduced ? K::limits.reduced : bound_of<R>();
  }

  static constexpr Bound total(bool left_reduced, bool right_reduced) {
    const Bound right = right_bound(right_reduced);
    return K::limits.sum(left_reduced ? K::limits.reduced : bound_of<L>(),
                         Subtracts ? K::negated(right) : right);
  }

  static constexpr bool reduces_right =
      !K::limits.holds(total(false, false)) && !K::limits.holds(total(true, false));
  static constexpr bool reduces_left = !K::limits.holds(total(false, reduces_right));
  static constexpr Bound bound = total(reduces_left, reduces_right);
  static_assert(K::limits.holds(bound));

  template <bool Carries = false>
  ISOSIMD_INLINE static void run(typename K::Element& result, const Sum<L, R, Subtracts>& e) {
    typename K::Element left_scratch;
    typename K::Element right_scratch;
    const auto& left = evaluated_within<reduces_left>(e.left, left_scratch);
    const auto& right = evaluated_within<reduces_right>(e.right, right_scratch);
    if constexpr (Subtracts && Carries) {
      K::template subtract_carried<right_bound(reduces_right)>(result, left, right);
    } else if constexpr (Subtracts) {
      K::template subtract<right_bound(reduces_right)>(result, left, right);
    } else if constexpr (Carries) {
      K::add_carried(result, left, right);
    } else {
      K::add(result, left, right);
    }
  }
};

template <class E>
struct Evaluation<Negation<E>> {
  using K = BackendOf<E>;
  static constexpr bool reduces = !K::limits.holds(K::negated(bound_of<E>()));
  static constexpr Bound inner = reduces ? K::limits.reduced : bound_of<E>();
  static constexpr Bound bound = K::negated(inner);

  template <bool Carries = false>
  ISOSIMD_INLINE static void run(typename K::Element& result, const Negation<E>& e) {
    typename K::Element scratch;
    const auto& operand = evaluated_within<reduces>(e.operand, scratch);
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
ISOSIMD_INLINE inline decltype(auto) with_sign(const E& e) {
  if constexpr (Negated) {
    return Negation<const E&>{e};
  } else {
    return (e);
  }
}

template <bool Negated, class E>
constexpr Bound factor_bound() {
  return bound_of<std::conditional_t<Negated, Negation<const E&>, E>,
                  CarriesFactors<BackendOf<E>>>();
}

template <class L, class R>
struct Terms<Product<L, R>> {
  static constexpr bool carries = CarriesFactors<BackendOf<L>>;

  template <bool Negated>
  static constexpr Factors<1> shape() {
    return {{factor_bound<Negated, L>(), factor_bound<false, R>()}, {false, false}};
  }

  template <bool Negated, class Element>
  ISOSIMD_INLINE static void gather(const Product<L, R>& e, const Element** factors,
                                    Element* scratch) {
    factors[0] = &evaluated<carries>(with_sign<Negated>(e.left), scratch[0]);
    factors[1] = &evaluated<carries>(e.right, scratch[1]);
  }
};

template <class E>
struct Terms<Square<E>> {
  static constexpr bool carries = CarriesFactors<BackendOf<E>>;
  static constexpr Bound bound = factor_bound<false, E>();
  using Computed = Borrowed<FieldOf<E>, bound>;

  template <bool Negated>
  static constexpr Factors<1> shape() {
    return {{factor_bound<Negated, Computed>(), bound}, {!Negated, !Negated}};
  }

  template <bool Negated, class Element>
  ISOSIMD_INLINE static void gather(const Square<E>& e, const Element** factors, Element* scratch) {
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
  ISOSIMD_INLINE static void gather(const Sum<L, R, Subtracts>& e, const Element** factors,
                                    Element* scratch) {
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
  ISOSIMD_INLINE static void gather(const Negation<E>& e, const Element** factors,
                                    Element* scratch) {
    Inner::template gather<!Negated>(e.operand, factors, scratch);
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
