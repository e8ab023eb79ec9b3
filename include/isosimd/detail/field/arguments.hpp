/// \file
/// The parameters of the operators in notation.hpp. Each computes its operand as it is converted.
#pragma once

#include <isosimd/detail/expression/multiple.hpp>
#include <isosimd/detail/expression/unreduced.hpp>

#include <concepts>
#include <cstdint>
#include <type_traits>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// What an operand over F may be. These are flags.
enum Accepts : std::uint8_t {
  reduced_operands = 1,    ///< elements, and sums of products
  unreduced_operands = 2,  ///< any other expression
  scalar_operands = 4,     ///< integers, and expressions over the base field
  own_operands = reduced_operands | unreduced_operands,
  all_operands = own_operands | scalar_operands,
};

/// An expression that needs no further step to become an element.
template <class E>
concept ComesReduced = std::same_as<std::remove_cvref_t<E>, FieldOf<E>> || SumOfProducts<E>;

template <class T>
concept AnyIntegerOperand = BuiltInInteger<T> || std::same_as<T, IntegerOperand>;

/// An operand as an element of F. It lives for one call, and refers to an element that is given.
template <class F, Accepts Kinds = own_operands>
class Argument {
 public:
  template <UsableIn<F> E>
    requires((Kinds & own_operands) == own_operands ||
             ((Kinds & reduced_operands) != 0 && ComesReduced<E>))
  Argument(E&& e) {  // NOLINT: it stands for the operand
    if constexpr (std::same_as<std::remove_cvref_t<E>, F>) {
      value_ = &e;
    } else {
      evaluate_reduced(Access::limbs(computed_), e);
    }
  }

  template <class E>
    requires((Kinds & scalar_operands) != 0 && UsableIn<E, typename F::Base>)
  Argument(E&& e) : computed_(*Argument<FieldOf<E>>(static_cast<E&&>(e))) {}  // NOLINT: likewise

  template <AnyIntegerOperand Integer>
    requires((Kinds & scalar_operands) != 0)
  ISOSIMD_INLINE Argument(Integer integer) {  // NOLINT: likewise
    const IntegerOperand n = integer;
    if (n.is_small && (n.small == 0 || n.small == 1)) {
      value_ = n.small == 0 ? &F::zero() : &F::one();
    } else {
      assign(n);
    }
  }

  Argument(const Argument&) = delete;
  Argument& operator=(const Argument&) = delete;

  const F& operator*() const { return *value_; }

 private:
  ISOSIMD_NOINLINE void assign(const IntegerOperand& n) {
    if (!n.is_small) {
      computed_ = F::from_integer(n.value);
    } else {
      auto& limbs = Access::limbs(computed_);
      Multiples<F>::compute(limbs, Access::limbs(F::one()), n.small);
      evaluate_reduced(limbs, Borrowed<F, Multiples<F>::bound>{{}, limbs});
    }
  }

  F computed_{Unset{}};
  const F* value_ = &computed_;
};

/// A sum that stays unreduced, so that `2 * x + 1` takes one reduction. A parameter's type cannot
/// depend on the operand, so one bound serves all: that of a difference of two multiples.
template <class F>
class Argument<F, unreduced_operands> {
  using K = KernelOf<F>;
  static constexpr Bound multiple = Multiples<F>::bound;
  static constexpr Bound two_multiples =
      K::limits.sum(multiple, covering(multiple, K::negated(multiple)));
  static constexpr Bound bound = K::limits.holds(two_multiples) ? two_multiples : multiple;

 public:
  template <UsableIn<F> E>
    requires(!ComesReduced<E>)
  Argument(E&& e)  // NOLINT: it stands for the operand
      : limbs_(&evaluated_within<covering(bound_of<E>(), bound) != bound>(e, computed_)) {}

  Argument(const Argument&) = delete;
  Argument& operator=(const Argument&) = delete;

  Borrowed<F, bound> operator*() const { return {{}, *limbs_}; }

 private:
  typename K::Element computed_;
  const typename K::Element* limbs_;
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
