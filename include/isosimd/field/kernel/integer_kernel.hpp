/// \file
/// The kernel of `Radix<30>` and below: one element per lane, on a 32 x 32-bit multiplier.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <isosimd/field/kernel/integer_product.hpp>
#include <isosimd/field/kernel/integer_reduction.hpp>
#include <isosimd/field/kernel/unsigned_limbs.hpp>

namespace isosimd::inline ISOSIMD_TARGET::detail {

template <class P>
constexpr int integer_limb_count(int width) {
  return unsigned_limb_count<P>(width, 3);
}

/// A column sums `count` products per unit of weight, the reduction's and a carry, below 2^64.
/// Karatsuba's sums of limbs must fit the multiplier.
template <class P>
constexpr Limits integer_limits(int width, int reduction_terms) {
  const int count = integer_limb_count<P>(width);
  const std::int64_t room = (std::int64_t{1} << (64 - 2 * width)) - 1 - reduction_terms;
  return unsigned_limits<P>(width, count, (1 << (32 - width)) >> karatsuba_levels(count),
                            static_cast<int>(std::min<std::int64_t>(room / count, 1 << 16)));
}

/// Below 22 bits, a carry would no longer be smaller than a product.
template <class P>
constexpr bool integer_radix_fits(int width) {
  if (width < 22 || width > 30) return false;
  const Limits limits = integer_limits<P>(width, integer_limb_count<P>(width));
  return limits.operand_weight >= 1 && limits.weight_products >= 1;
}

template <class P, std::size_t Elements, int Width, int Count = integer_limb_count<P>(Width),
          class Reduction = IntegerReduction<P, Elements, Width, Count>>
class IntegerKernel : public UnsignedLimbs<P, Elements, Width, Count> {
  using Base = UnsignedLimbs<P, Elements, Width, Count>;
  using Product = IntegerProduct<Base::vector_lanes>;

 public:
  using typename Base::Element;
  using Wide = Limbs<typename Base::V, 2 * Count - 1>;
  static constexpr Limits limits = integer_limits<P>(Width, Reduction::terms);

  ISOSIMD_NOINLINE static void multiply(Element& result, const Element& x, const Element& y) {
    Wide wide;
    product(wide, x, y);
    reduce(result, wide);
  }

  ISOSIMD_NOINLINE static void square(Element& result, const Element& x) {
    Wide wide;
    Product::template columns<Count, true>(wide.slots, x.slots, x.slots);
    reduce(result, wide);
  }

  static void product(Wide& wide, const Element& x, const Element& y) {
    Product::template columns<Count, false>(wide.slots, x.slots, y.slots);
  }

  ISOSIMD_NOINLINE static void add_product(Wide& wide, const Element& x, const Element& y) {
    Wide term;
    product(term, x, y);
    for_each_limb<Wide::size>([&](int i) ISOSIMD_INLINE { wide[i] = wide[i] + term[i]; });
  }

  static void reduce(Element& result, Wide& wide) { Reduction::reduce(result, wide); }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
