/// \file
/// What limbs of 64 bits share: with no bit to spare, their values are always below p.
#pragma once

#include <isosimd/detail/kernel/contract/bound.hpp>
#include <isosimd/detail/simd/environment.hpp>

#include <cstdint>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// `magnitude_products` is what the columns take.
constexpr Limits canonical_limits(std::int64_t magnitude_products) {
  return {.reduced = {1, magnitude_of_prime},
          .storable = {1, magnitude_of_prime},
          .operand_weight = 1,
          .weight_products = 1 << 16,
          .magnitude_products = magnitude_products,
          .reduces_sums = true};
}

/// `Derived` has `add` and `difference`, which both reduce. Bounds then make no difference.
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
  static void shrink(Element& result, const Element& x) {
    result = x;
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
