/// \file
/// What the backends with 64-bit limbs share. They have no spare bits, so every value is fully
/// reduced, below p.
#pragma once

#include <isosimd/field/detail/backend/bound.hpp>
#include <isosimd/simd/detail/environment.hpp>

#include <cstdint>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The limits of fully reduced values. Only the sum of products varies between the backends.
constexpr Limits canonical_limits(std::int64_t magnitude_products) {
  return {.reduced = {1, magnitude_of_prime},
          .storable = {1, magnitude_of_prime},
          .operand_weight = 1,
          .weight_products = 1 << 16,
          .magnitude_products = magnitude_products,
          .reduces_sums = true};
}

/// `Derived` has `add` and `difference`, which both reduce modulo p. So nothing is left to carry or
/// to reduce.
template <class Derived, class Element>
struct CanonicalValues {
  using Environment = IntegerEnvironment;

  static constexpr Bound negated(Bound x) { return x; }

  template <Bound>
  static void subtract(Element& result, const Element& x, const Element& y) {
    Derived::difference(result, x, y);
  }

  static void carry(Element& result, const Element& x) { result = x; }

  template <Bound>
  static void partial_reduce(Element& result, const Element& x) {
    result = x;
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
