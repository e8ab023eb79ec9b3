/// \file
/// The kernel of `Radix<31>` to `Radix<52>`: one element per lane, on a 52-bit multiplier.
#pragma once

#include <algorithm>
#include <cstddef>
#include <isosimd/field/kernel/ifma_product.hpp>
#include <isosimd/field/kernel/ifma_reduction.hpp>
#include <isosimd/field/kernel/karatsuba_reduction.hpp>
#include <isosimd/field/kernel/unsigned_limbs.hpp>
#include <type_traits>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// How many products fit a signed column, beside the reduction's, a constant and a carry.
constexpr int ifma_weight_products(int width, int count, int levels, int reduction = 0) {
  return ((1 << 11) - 2 - std::max(reduction, ifma_reduction_bound(width, count, levels))) /
         ifma_column_bound(width, count, levels);
}

/// As many levels of Karatsuba's method as leave room for a sum of two products.
constexpr int ifma_levels(int width, int count) {
  int levels = 3;
  while (levels > 0 && ifma_weight_products(width, count, levels) < 2) --levels;
  return levels;
}

template <class P>
constexpr bool ifma_radix_fits(int width) {
  return width > 30 && width <= 52 &&
         ifma_weight_products(width, unsigned_limb_count<P>(width), 0) >= 1;
}

template <class P, std::size_t Elements, int Width, int Count = unsigned_limb_count<P>(Width),
          bool Karatsuba = false>
class IfmaKernel : public UnsignedLimbs<P, Elements, Width, Count> {
  using Base = UnsignedLimbs<P, Elements, Width, Count>;
  using V = typename Base::V;
  static constexpr int levels = ifma_levels(Width, Count);
  using Product = IfmaProduct<V::lanes, Width>;
  using WordByWord = IfmaReduction<P, V::lanes, Width, Count, levels>;
  using TwoProducts = LaneKaratsubaReduction<P, Elements, Width, Count>;
  using Reduction = std::conditional_t<Karatsuba, TwoProducts, WordByWord>;

 public:
  using typename Base::Element;
  using Wide = typename WordByWord::Wide;
  static constexpr Limits limits = unsigned_limits<P>(
      Width, Count, 1 << (Product::limb_bits - Width),
      ifma_weight_products(Width, Count, levels, Karatsuba ? TwoProducts::terms : 0));

  ISOSIMD_NOINLINE static void multiply(Element& result, const Element& x, const Element& y) {
    Wide wide;
    product(wide, x, y);
    reduce(result, wide);
  }

  ISOSIMD_NOINLINE static void square(Element& result, const Element& x) {
    Wide wide;
    Product::template columns<Count, levels, true>(wide.slots, x.slots, x.slots);
    reduce(result, wide);
  }

  static void product(Wide& wide, const Element& x, const Element& y) {
    Product::template columns<Count, levels, false>(wide.slots, x.slots, y.slots);
  }

  static void add_product(Wide& wide, const Element& x, const Element& y) {
    Product::template columns<Count, levels, false, true>(wide.slots, x.slots, y.slots);
  }

  static void reduce(Element& result, Wide& wide) { Reduction::reduce(result, wide); }

  /// Whether `multiply_complex` takes factors whose parts have these bounds.
  static constexpr bool can_multiply_complex(Bound a, Bound b) {
    return std::max(a.weight, b.weight) <= limits.operand_weight &&
           2 * std::max(a.magnitude, b.magnitude) <= limits.storable.magnitude &&
           2 * a.weight * b.weight + 1 <= limits.weight_products &&
           2 * std::int64_t{a.magnitude} * b.magnitude <= limits.magnitude_products;
  }

  /// re + im * i = (a_re + a_im * i)(b_re + b_im * i), with three products and two reductions.
  ISOSIMD_NOINLINE static void multiply_complex(Element& re, Element& im, const Element& a_re,
                                                const Element& a_im, const Element& b_re,
                                                const Element& b_im) {
    Element a_sum;
    Element b_sum;
    Wide real;
    Wide imaginary;
    Wide mixed;
    product(real, a_re, b_re);
    add_carried(a_sum, a_re, a_im);
    product(imaginary, a_im, b_im);
    add_carried(b_sum, b_re, b_im);
    product(mixed, a_sum, b_sum);
    const auto& offset = in_memory(half_prime_times_r);
    unrolled<0, 2 * Count>([&]<int C>() ISOSIMD_INLINE {
      const V x = real[C];
      const V y = imaginary[C];
      mixed[C] = mixed[C] - x - y;
      real[C] = x - y;
      if constexpr (C + 1 >= Count) real[C] = real[C] + as_vector<V>(offset[C + 1 - Count]);
    });
    reduce(re, real);
    reduce(im, mixed);
  }

  static constexpr bool can_square_complex(Bound a) {
    const Bound difference = limits.sum(a, Base::negated(a));
    return can_multiply_complex(a, a) && limits.holds(difference) &&
           2 * std::int64_t{a.magnitude} * difference.magnitude <= limits.magnitude_products;
  }

  /// re + im * i = (a_re + a_im * i)^2. Doubling a product's columns spares its factor a carry.
  template <Bound B>
  ISOSIMD_NOINLINE static void square_complex(Element& re, Element& im, const Element& a_re,
                                              const Element& a_im) {
    Element sum;
    Element difference;
    Wide wide;
    product(wide, a_re, a_im);
    V sum_carry = V::splat(0);
    V carry = sum_carry;
    for_each_limb<Count>([&](int i) ISOSIMD_INLINE {
      sum[i] = Base::extract_limb(a_re[i] + a_im[i], sum_carry);
      difference[i] = Base::extract_limb(a_re[i] + Base::template offset<B>[i] - a_im[i], carry);
    });
    unrolled<0, 2 * Count>([&]<int C>() ISOSIMD_INLINE { wide[C] = pinned(V(wide[C])) + wide[C]; });
    reduce(im, wide);
    multiply(re, sum, difference);
  }

 private:
  /// Columns Count - 1 and up of p * R / 2, which keeps a difference of products positive.
  static constexpr auto half_prime_times_r = [] {
    const auto shifted = prime_times<P>(std::uint64_t{1} << (Width - 1));
    std::array<Uniform<V>, std::size_t{Count + 1}> columns{};
    for (int i = 0; auto& column : columns) {
      column = uniform<Uniform<V>>(bit_field(shifted, i++ * Width, Width));
    }
    return columns;
  }();

  ISOSIMD_INLINE static void add_carried(Element& sum, const Element& x, const Element& y) {
    V carry = V::splat(0);
    for_each_limb<Count>([&](int i)
                             ISOSIMD_INLINE { sum[i] = Base::extract_limb(x[i] + y[i], carry); });
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
