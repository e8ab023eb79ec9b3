/// \file
/// A computed value that keeps its bound in its type.
#pragma once

#include <isosimd/detail/expression/evaluate.hpp>

#include <type_traits>
#include <utility>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// A value of the field F whose limbs have the bound B.
template <class F, Bound B>
class Unreduced : public Operand {
  friend Access;
  static constexpr Bound bound = B;

 public:
  using Field = F;

  explicit Unreduced(Unset) {}

  template <class E>
    requires(bound_of<E>() == B)
  Unreduced(std::in_place_t, const E& e) {
    const auto& limbs = evaluated(e, limbs_);
    if constexpr (Value<E>) limbs_ = limbs;
  }

 private:
  ElementOf<F> limbs_;
};

template <class E>
Unreduced<FieldOf<E>, bound_of<E>()> unreduced(const E& expression) {
  return {std::in_place, expression};
}

template <class Plus, class Minus>
struct SumAndDifference {
  Plus sum;
  Minus difference;
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
