/// \file
/// A computed value that keeps its bound in its type.
#pragma once

#include <isosimd/field/detail/expression/evaluate.hpp>

#include <type_traits>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// A value of the field F whose limbs have the bound B.
template <class F, Bound B>
class Unreduced : public Operand {
  friend Access;
  static constexpr Bound bound = B;

 public:
  using Field = F;

  explicit Unreduced(Unset) {}

  template <class E, bool Carries>
    requires(bound_of<E, Carries>() == B)
  Unreduced(std::bool_constant<Carries> /*carries*/, const E& e) {
    const auto& limbs = evaluated<Carries>(e, limbs_);
    if constexpr (Value<E>) limbs_ = limbs;
  }

 private:
  ElementOf<F> limbs_;
};

template <bool Carries = false, class E>
Unreduced<FieldOf<E>, bound_of<E, Carries>()> unreduced(const E& expression) {
  return {std::bool_constant<Carries>{}, expression};
}

template <class Plus, class Minus>
struct SumAndDifference {
  Plus sum;
  Minus difference;
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
