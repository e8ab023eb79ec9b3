/// \file
/// Packed values whose ways are separate elements. An expression is split into one expression for
/// each way. So a mix only chooses operands, and the products of all ways run as one `together`.
#pragma once

#include <isosimd/field/detail/expression/mix_in_lanes.hpp>
#include <isosimd/field/detail/expression/together.hpp>
#include <isosimd/field/detail/fp2/componentwise.hpp>

#include <array>
#include <cstddef>
#include <type_traits>
#include <utility>

namespace isosimd::inline ISOSIMD_TARGET::detail {

template <class F, std::size_t N>
struct SeparateBackend : Componentwise<BackendOf<F>, N> {
  using Way = F;
  /// No sum of products is fused at this level, as that happens in the expression of each way.
  static constexpr Limits limits = [] {
    Limits of_ways = Componentwise<BackendOf<F>, N>::limits;
    of_ways.most_products = 0;
    return of_ways;
  }();
};

/// A way that is known to hold 0, 1 or 2, so that a product with it needs no multiplication.
template <class F, int N>
struct ConstantWay : Borrowed<F, BackendOf<F>::limits.reduced> {};

inline constexpr int unknown = -1;

template <class E>
inline constexpr int constant_in = unknown;

template <class F, int N>
inline constexpr int constant_in<ConstantWay<F, N>> = N;

/// A packed value of G whose ways hold these constants, which repeat if there are more ways.
template <class G, int... Constants>
struct KnownWays : Borrowed<G, BackendOf<G>::limits.reduced> {
  static constexpr std::array constants{Constants...};
};

/// Whether leaving out the product of one way saves time. It saves none if the other products run
/// at once in lanes, unless only one of them is left.
template <class G>
concept SkipsKnownWays = OfSeparateWays<G> && (G::Way::ways == 1 || G::size == 2);

/// Marks the ways of a value as holding these constants (or `unknown`), so that formulas can skip
/// products with them.
template <int... Constants, class G>
decltype(auto) knowing(const G& value) {
  if constexpr (SkipsKnownWays<G>) {
    return KnownWays<G, Constants...>{{{}, Access::limbs(value)}};
  } else {
    return (value);
  }
}

template <class E>
inline constexpr bool is_negation = false;

template <class E>
inline constexpr bool is_negation<Negation<E>> = true;

/// Builds the expression of one way from a packed expression, whose limbs it refers to.
template <class F>
struct WayExpression {
  static ConstantWay<F, 0> zero() { return {{{}, zero_element<BackendOf<F>>}}; }

  /// Drops a zero operand. A negation becomes a subtraction, which saves a pass over the limbs.
  template <bool Subtracts, class L, class R>
  static auto sum(L left, R right) {
    if constexpr (constant_in<R> == 0) {
      return left;
    } else if constexpr (is_negation<R>) {
      return sum<!Subtracts>(left, right.operand);
    } else if constexpr (constant_in<L> == 0) {
      if constexpr (Subtracts) return Negation<R>{right};
      if constexpr (!Subtracts) return right;
    } else if constexpr (is_negation<L> && !Subtracts) {
      return sum<true>(right, left.operand);
    } else {
      return Sum<L, R, Subtracts>{left, right};
    }
  }

  template <class L, class R>
  static auto product(L left, R right) {
    if constexpr (constant_in<L> == 0) {
      return left;
    } else if constexpr (constant_in<L> == 1) {
      return right;
    } else if constexpr (constant_in<L> == 2) {
      return sum<false>(right, right);
    } else if constexpr (constant_in<R> != unknown) {
      return product(right, left);
    } else {
      return Product<L, R>{left, right};
    }
  }

  template <std::size_t I, Value E>
  static auto of(const E& e) {
    const Borrowed<F, bound_of<E>()> way{{}, Access::limbs(e).part[I]};
    if constexpr (requires { requires E::constants[I % E::constants.size()] != unknown; }) {
      return ConstantWay<F, E::constants[I % E::constants.size()]>{way};
    } else {
      return way;
    }
  }

  template <std::size_t I, class L, class R, bool Subtracts>
  static auto of(const Sum<L, R, Subtracts>& e) {
    return sum<Subtracts>(of<I>(e.left), of<I>(e.right));
  }

  template <std::size_t I, class E>
  static auto of(const Negation<E>& e) {
    return sum<true>(zero(), of<I>(e.operand));
  }

  template <std::size_t I, class L, class R>
  static auto of(const Product<L, R>& e) {
    return product(of<I>(e.left), of<I>(e.right));
  }

  template <std::size_t I, class E>
  static auto of(const Square<E>& e) {
    return Square<decltype(of<I>(e.operand))>{of<I>(e.operand)};
  }

  /// Way I of the sum of the mix's first `Count` moves. The default stands for all of them.
  template <std::size_t I, int Count = -1, class E, Form... Forms>
  static auto of(const Mix<E, Forms...>& e) {
    constexpr int count = Count < 0 ? MixPattern<Forms...>::move_count : Count;
    if constexpr (count == 0) {
      return zero();
    } else if constexpr (constexpr SignedMove last = MixPattern<Forms...>::moves[count - 1];
                         last.signs[I] == 0) {
      return of<I, count - 1>(e);
    } else {
      return sum<(last.signs[I] < 0)>(of<I, count - 1>(e),
                                      of<std::size_t{last.sources[I]}>(e.operand));
    }
  }
};

/// A product of two expressions of the same type. It is computed as a square if their operands also
/// have the same addresses, which are public.
template <class E>
struct ProductOrSquare {
  using Field = FieldOf<E>;
  static constexpr bool is_value = false;
  E left;
  E right;
};

template <class E>
struct Evaluation<ProductOrSquare<E>> {
  static constexpr Bound bound = BackendOf<E>::limits.reduced;

  ISOSIMD_INLINE static void run(ElementOf<E>& result, const ProductOrSquare<E>& e) {
    if (same(e.left, e.right)) {
      evaluate_reduced(result, Square<E>{e.left});
    } else {
      evaluate_reduced(result, Product<E, E>{e.left, e.right});
    }
  }

 private:
  template <class T>
  static bool same(const T& x, const T& y) {
    if constexpr (Value<T>) {
      return &Access::limbs(x) == &Access::limbs(y);
    } else if constexpr (requires { x.operand; }) {
      return same(x.operand, y.operand);
    } else {
      return same(x.left, y.left) && same(x.right, y.right);
    }
  }
};

/// The field F while its floating-point environment is already open, so that no product checks it
/// again.
template <class F>
struct InEnvironment {
  using Field = InEnvironment;
  struct Backend : BackendOf<F> {
    using Environment = IntegerEnvironment;
  };
};

template <class E, class = std::make_index_sequence<FieldOf<E>::size>>
class WayByWay;

template <class E, std::size_t... I>
class WayByWay<E, std::index_sequence<I...>> {
  using F = typename BackendOf<E>::Way;
  using K = BackendOf<InEnvironment<F>>;
  using Ways = WayExpression<InEnvironment<F>>;

 public:
  static constexpr Bound bound = [] {
    Bound all = K::limits.reduced;
    if constexpr (is_sum<E>) {
      ((all = covering(all, bound_of<decltype(Ways::template of<I>(std::declval<E>()))>())), ...);
    }
    return all;
  }();

  template <bool Carries = false>
  ISOSIMD_INLINE static void run(ElementOf<E>& result, const E& e) {
    [[maybe_unused]] const typename BackendOf<F>::Environment environment;
    if constexpr (bound == K::limits.reduced) {
      typename K::Element* const results[]{&result.part[I]...};
      evaluate_simultaneously<K>(results, with_square_check(Ways::template of<I>(e))...);
    } else if (reads(e, &result)) {
      run_aliased<Carries>(result, e);
    } else {
      (store<Carries>(result.part[I], Ways::template of<I>(e)), ...);
    }
  }

 private:
  template <class Way>
  static Way with_square_check(const Way& way) {
    return way;
  }

  /// Only products that run in turn are checked: in shared lanes, one square saves nothing.
  template <class T>
    requires(F::ways == 1)
  static ProductOrSquare<T> with_square_check(const Product<T, T>& way) {
    return {way.left, way.right};
  }

  template <bool Carries, class Way>
  ISOSIMD_INLINE static void store(typename K::Element& result, const Way& way) {
    const auto& limbs = evaluated<Carries>(way, result);
    if constexpr (Carries && bound_of<Way, Carries>().weight > 1) {
      K::carry(result, limbs);
    } else if constexpr (Value<Way>) {
      copy_limbs(result, limbs);
    }
  }

  /// For a result that is also an operand. It is not inlined, so that other calls take no stack for
  /// the temporary.
  template <bool Carries>
  ISOSIMD_NOINLINE static void run_aliased(ElementOf<E>& result, const E& e) {
    ElementOf<E> spare;
    (store<Carries>(spare.part[I], Ways::template of<I>(e)), ...);
    copy_limbs(result, spare);
  }
};

template <class L, class R, bool Subtracts>
  requires OfSeparateWays<L>
struct Evaluation<Sum<L, R, Subtracts>> : WayByWay<Sum<L, R, Subtracts>> {};

template <class E>
  requires OfSeparateWays<E>
struct Evaluation<Negation<E>> : WayByWay<Negation<E>> {};

template <class L, class R>
  requires OfSeparateWays<L>
struct Evaluation<Product<L, R>> : WayByWay<Product<L, R>> {};

template <class E>
  requires OfSeparateWays<E>
struct Evaluation<Square<E>> : WayByWay<Square<E>> {};

template <class E, Form... Forms>
  requires OfSeparateWays<E>
struct Evaluation<Mix<E, Forms...>> : WayByWay<Mix<E, Forms...>> {};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
