/// \file
/// Evaluates the nodes that combine Fp2 with its base field.
///
/// (x + yi) b is xb + (yb)i. So a sum of such products is one sum of products in the base field for
/// each part, and each of those takes one reduction.
#pragma once

#include <isosimd/field/detail/expression/scalar_nodes.hpp>
#include <isosimd/field/detail/expression/together.hpp>

#include <cstddef>
#include <type_traits>

namespace isosimd::inline ISOSIMD_TARGET::detail {

template <HasBase F, Usable B>
struct Evaluation<Embedded<F, B>> {
  static constexpr Bound bound = BackendOf<F>::limits.reduced;

  static void run(ElementOf<F>& result, const Embedded<F, B>& e) {
    typename F::Base real(Unset{});
    evaluate_reduced(Access::limbs(real), e.operand);
    BackendOf<F>::assemble(result, real, F::Base::zero());
  }
};

/// The base field's elements in an element of Fp2: two, or one if the real and imaginary parts lie
/// in neighbouring lanes.
template <class E>
inline constexpr std::size_t part_count = std::extent_v<decltype(ElementOf<E>::part)>;

/// Computes the factors of a sum of `BaseProduct`s. `part(i)` is then the expression, over the base
/// field, of part i of the sum. It refers to this object.
template <class E>
class ComputedFactors;

template <class E>
inline constexpr bool is_sum_of_base_products = false;

template <class Extension, class Base>
inline constexpr bool is_sum_of_base_products<BaseProduct<Extension, Base>> = true;

template <class L, class R, bool Subtracts>
inline constexpr bool is_sum_of_base_products<Sum<L, R, Subtracts>> =
    is_sum_of_base_products<L> && is_sum_of_base_products<R>;

template <class Extension, class Base>
class ComputedFactors<BaseProduct<Extension, Base>> {
  using F = FieldOf<Base>;
  static constexpr bool carries = CarriesFactors<BackendOf<F>>;
  static constexpr bool is_split = part_count<Extension> == 2;
  using Left = Borrowed<F, bound_of<Extension, carries>()>;
  using Right = Borrowed<F, is_split ? bound_of<Base, carries>() : BackendOf<F>::limits.reduced>;

 public:
  ISOSIMD_INLINE explicit ComputedFactors(const BaseProduct<Extension, Base>& e)
      : left_(&evaluated<carries>(e.left, left_scratch_)) {
    if constexpr (is_split) {
      right_ = &evaluated<carries>(e.right, right_scratch_.part[0]);
    } else {
      F factor(Unset{});
      evaluate_reduced(Access::limbs(factor), e.right);
      BackendOf<Extension>::assemble(right_scratch_, factor, factor);
    }
  }

  [[nodiscard]] Product<Left, Right> part(std::size_t i) const {
    return {{{}, left_->part[i]}, {{}, *right_}};
  }

 private:
  ElementOf<Extension> left_scratch_;
  ElementOf<Extension> right_scratch_;
  const ElementOf<Extension>* left_;
  const ElementOf<F>* right_ = right_scratch_.part;
};

template <class L, class R, bool Subtracts>
class ComputedFactors<Sum<L, R, Subtracts>> {
  ComputedFactors<L> left_;
  ComputedFactors<R> right_;

 public:
  ISOSIMD_INLINE explicit ComputedFactors(const Sum<L, R, Subtracts>& e)
      : left_(e.left), right_(e.right) {}

  [[nodiscard]] auto part(std::size_t i) const {
    return Sum<decltype(left_.part(i)), decltype(right_.part(i)), Subtracts>{left_.part(i),
                                                                             right_.part(i)};
  }
};

/// A sum of products of Fp2 by Fp, with one reduction for each part.
template <class E>
struct PartByPart {
  using K = BackendOf<PrimeFieldOf<E>>;
  static constexpr Bound bound = K::limits.reduced;

  /// The result is reduced, so it is also carried.
  template <bool Carries = false>
  ISOSIMD_INLINE static void run(ElementOf<E>& result, const E& e) {
    [[maybe_unused]] const typename K::Environment environment;
    const ComputedFactors<E> factors(e);
    if constexpr (part_count<E> == 2) {
      typename K::Element* const parts[]{&result.part[0], &result.part[1]};
      evaluate_in_order<K>(parts, factors.part(0), factors.part(1));
    } else {
      evaluate_reduced(result.part[0], factors.part(0));
    }
  }
};

template <class Extension, class Base>
struct Evaluation<BaseProduct<Extension, Base>> : PartByPart<BaseProduct<Extension, Base>> {};

template <class L, class R, bool Subtracts>
  requires is_sum_of_base_products<Sum<L, R, Subtracts>>
struct Evaluation<Sum<L, R, Subtracts>> : PartByPart<Sum<L, R, Subtracts>> {};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
