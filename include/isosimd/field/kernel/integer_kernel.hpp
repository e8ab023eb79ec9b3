/// \file
/// The kernel of `Radix<30>` and below: one element per lane, on a 32 x 32-bit multiplier.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <isosimd/field/kernel/integer_product.hpp>
#include <isosimd/field/kernel/integer_reduction.hpp>
#include <isosimd/field/kernel/integer_special_reduction.hpp>
#include <isosimd/field/kernel/unsigned_limbs.hpp>
#include <type_traits>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Whether p + 1 ends in a zero limb, which the special reduction needs.
template <class P>
constexpr bool has_zero_limb(int width) {
  return low_ones<P> >= width;
}

template <class P>
constexpr int integer_limb_count(int width) {
  return unsigned_limb_count<P>(width, 3);
}

template <class P, std::size_t Elements, int Width, int Count>
using IntegerReductionFor =
    std::conditional_t<has_zero_limb<P>(Width), IntegerSpecialReduction<P, Elements, Width, Count>,
                       IntegerReduction<P, Elements, Width, Count>>;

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
          class Reduction = IntegerReductionFor<P, Elements, Width, Count>>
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

  /// One estimate of x / p from the leading bits, for any bound. It is never too large, and before
  /// rounding down too small by less than 1 / 4, so the result is not negative and is below 2p.
  template <Bound>
  static void shrink(Element& result, const Element& x) {
    subtract_quotient(result, x);
  }

  /// A part of a complex product is two products, and Karatsuba's method doubles the weights.
  static constexpr bool can_multiply_complex(Bound a, Bound b) {
    return 2 * std::max(a.weight, b.weight) <= limits.operand_weight &&
           2 * a.weight * b.weight <= limits.weight_products &&
           std::int64_t{2} * a.magnitude * b.magnitude <= limits.magnitude_products;
  }

  /// re + im * i = (a_re + a_im * i)(b_re + b_im * i), with three products and two reductions.
  /// Columns may wrap modulo 2^64 on the way.
  ISOSIMD_NOINLINE static void multiply_complex(Element& re, Element& im, const Element& a_re,
                                                const Element& a_im, const Element& b_re,
                                                const Element& b_im) {
    Element a_sum;
    Element b_sum;
    for_each_limb<Count>([&](int i) ISOSIMD_INLINE {
      a_sum[i] = a_re[i] + a_im[i];
      b_sum[i] = b_re[i] + b_im[i];
    });
    Wide reals;
    Wide imaginaries;
    Wide sums;
    product(reals, a_re, b_re);
    product(imaginaries, a_im, b_im);
    product(sums, a_sum, b_sum);
    for_each_limb<Wide::size>([&](int c) ISOSIMD_INLINE {
      const typename Base::V real = reals[c];
      const typename Base::V imaginary = imaginaries[c];
      sums[c] = sums[c] - (real + imaginary);
      reals[c] = real - imaginary + column_offset[c];
    });
    reduce(re, reals);
    reduce(im, sums);
  }

 private:
  ISOSIMD_NOINLINE static void subtract_quotient(Element& result, const Element& x) {
    using V = typename Base::V;
    using Division = LongDivision<P, Width, Count>;
    constexpr std::uint64_t divisor =
        bit_field(P::value, Division::dropped_bits, 32) + (Division::dropped_bits > 0);
    static constexpr Element complement = [] {
      Element limbs{};
      for (int i = 0; i < Count; ++i) {
        limbs[i] = V::Slot::splat(static_cast<std::uint64_t>(Division::template complement<0>[i]));
      }
      return limbs;
    }();
    const V leading =
        Division::template leading_bits<V>([&]<int I>() ISOSIMD_INLINE -> V { return x[I]; });
    const V quotient = multiply_32(leading, V::splat((std::uint64_t{1} << 32) / divisor)) >> 32;
    Base::carry_limbs(result, [&](int i) ISOSIMD_INLINE {
      return x[i] + multiply_32(quotient, V(complement[i]));
    });
  }

  /// p * R / 2, which exceeds any subtracted product. Each column borrows from the next as much as
  /// that product can take from it, so that none is negative once its carry has come in.
  static constexpr Wide column_offset = [] {
    constexpr auto loan = (std::uint64_t{limits.weight_products / 2} * Count) << (2 * Width);
    Words<words_for(2 * Width * Count)> value{};
    for (std::size_t i = 0; i < P::value.size(); ++i) {
      set_bits(value, Width * Count - 1 + 64 * static_cast<int>(i), P::value[i]);
    }
    Wide offset{};
    for (int c = 0; c < Wide::size; ++c) {
      const bool last = c + 1 == Wide::size;
      offset[c] = Wide::Slot::splat(bit_field(value, c * Width, last ? 64 : Width) +
                                    (last ? 0 : loan) - (c == 0 ? 0 : loan >> Width));
    }
    return offset;
  }();
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
