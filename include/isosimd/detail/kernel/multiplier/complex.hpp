/// \file
/// Products in Fp2 that work on a kernel's columns: Algorithms 3 and 6 of Cheng, Fotiadis,
/// Großschädl and Ryan.
#pragma once

#include <isosimd/detail/kernel/multiplier/ifma_product.hpp>
#include <isosimd/detail/kernel/multiplier/narrow_product.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// re + im * i = (a_re + a_im * i)(b_re + b_im * i), with three products and two reductions.
/// Columns may wrap modulo 2^64 on the way. K adds p R / 2 to the real part, which exceeds any
/// subtracted product.
template <class K, class Element>
ISOSIMD_INLINE inline void multiply_by_karatsuba(Element& re, Element& im, const Element& a_re,
                                                 const Element& a_im, const Element& b_re,
                                                 const Element& b_im) {
  using V = typename Element::Vector;
  Element a_sum;
  Element b_sum;
  typename K::Wide real;
  typename K::Wide imaginary;
  typename K::Wide mixed;
  K::product(real, a_re, b_re);
  K::add_parts(a_sum, a_re, a_im);
  K::product(imaginary, a_im, b_im);
  K::add_parts(b_sum, b_re, b_im);
  K::product(mixed, a_sum, b_sum);
  K::for_each_column([&](int c, const auto& offset) ISOSIMD_INLINE {
    const V x = real[c];
    const V y = imaginary[c];
    mixed[c] = mixed[c] - (x + y);
    real[c] = x - y + as_vector<V>(offset);
  });
  K::reduce(re, real);
  K::reduce(im, mixed);
}

/// The kernel K of the 32-bit multiplier, with a complex product.
template <class K>
class WithNarrowComplex : public K {
 public:
  using typename K::Mod;

 private:
 public:
  using K::limits;
  using typename K::Element;
  using typename K::Wide;

  /// A part is two products, and the sums of parts, which are not carried, double the weights.
  static constexpr bool can_multiply_complex(Bound a, Bound b) {
    return 2 * std::max(a.weight, b.weight) <= limits.operand_weight &&
           2 * a.weight * b.weight <= limits.weight_products &&
           std::int64_t{2} * a.magnitude * b.magnitude <= limits.magnitude_products;
  }

  ISOSIMD_NOINLINE static void multiply_complex(Element& re, Element& im, const Element& a_re,
                                                const Element& a_im, const Element& b_re,
                                                const Element& b_im) {
    multiply_by_karatsuba<WithNarrowComplex>(re, im, a_re, a_im, b_re, b_im);
  }

  ISOSIMD_INLINE static void add_parts(Element& sum, const Element& x, const Element& y) {
    for_each_limb<Mod::count>([&](int i) ISOSIMD_INLINE { sum[i] = x[i] + y[i]; });
  }

  template <class Body>
  ISOSIMD_INLINE static void for_each_column(Body body) {
    for_each_limb<Wide::size>([&](int c) ISOSIMD_INLINE { body(c, column_offset[c]); });
  }

 private:
  /// p R / 2. Each column borrows from the next as much as a subtracted product can take from it,
  /// so that none is negative once its carry has come in.
  static constexpr Wide column_offset = [] {
    using P = typename Mod::Prime;
    constexpr auto loan = (std::uint64_t{limits.weight_products / 2} * Mod::count)
                          << (2 * Mod::width);
    Words<words_for(2 * Mod::montgomery_bits)> value{};
    for (std::size_t i = 0; i < P::value.size(); ++i) {
      set_bits(value, Mod::montgomery_bits - 1 + 64 * static_cast<int>(i), P::value[i]);
    }
    Wide offset{};
    for (int c = 0; c < Wide::size; ++c) {
      const bool last = c + 1 == Wide::size;
      offset[c] = Wide::Slot::splat(bit_field(value, c * Mod::width, last ? 64 : Mod::width) +
                                    (last ? 0 : loan) - (c == 0 ? 0 : loan >> Mod::width));
    }
    return offset;
  }();
};

/// The kernel K of the 52-bit multiplier, with a complex product and square.
template <class K>
class WithIfmaComplex : public K {
 public:
  using typename K::Mod;

 private:
  static constexpr int count = Mod::count;

 public:
  using K::limits;
  using typename K::Element;
  using typename K::V;
  using typename K::Wide;

  /// A part is two products and the offset. The sums of parts are carried, so they must be
  /// storable.
  static constexpr bool can_multiply_complex(Bound a, Bound b) {
    return std::max(a.weight, b.weight) <= limits.operand_weight &&
           2 * std::max(a.magnitude, b.magnitude) <= limits.storable.magnitude &&
           2 * a.weight * b.weight + 1 <= limits.weight_products &&
           2 * std::int64_t{a.magnitude} * b.magnitude <= limits.magnitude_products;
  }

  ISOSIMD_NOINLINE static void multiply_complex(Element& re, Element& im, const Element& a_re,
                                                const Element& a_im, const Element& b_re,
                                                const Element& b_im) {
    multiply_by_karatsuba<WithIfmaComplex>(re, im, a_re, a_im, b_re, b_im);
  }

  static constexpr bool can_square_complex(Bound a) {
    const Bound difference = limits.sum(a, K::negated(a));
    return can_multiply_complex(a, a) && limits.holds(difference) &&
           2 * std::int64_t{a.magnitude} * difference.magnitude <= limits.magnitude_products;
  }

  /// Doubling a product's columns spares its factor a carry.
  template <Bound B>
  ISOSIMD_NOINLINE static void square_complex(Element& re, Element& im, const Element& a_re,
                                              const Element& a_im) {
    Element sum;
    Element difference;
    Wide wide;
    K::product(wide, a_re, a_im);
    V sum_carry = V::splat(0);
    V carry = sum_carry;
    for_each_limb<count>([&](int i) ISOSIMD_INLINE {
      sum[i] = K::extract_limb(a_re[i] + a_im[i], sum_carry);
      difference[i] = K::extract_limb(a_re[i] + K::template offset<B>[i] - a_im[i], carry);
    });
    unrolled<0, 2 * count>([&]<int C>() ISOSIMD_INLINE { wide[C] = pinned(V(wide[C])) + wide[C]; });
    K::reduce(im, wide);
    K::multiply(re, sum, difference);
  }

  ISOSIMD_INLINE static void add_parts(Element& sum, const Element& x, const Element& y) {
    V carry = V::splat(0);
    for_each_limb<count>([&](int i)
                             ISOSIMD_INLINE { sum[i] = K::extract_limb(x[i] + y[i], carry); });
  }

  template <class Body>
  ISOSIMD_INLINE static void for_each_column(Body body) {
    const auto& offset = in_memory(upper_offset);
    unrolled<0, count - 1>([&]<int C>() ISOSIMD_INLINE { body(C, std::uint64_t{0}); });
    unrolled<0, count + 1>([&]<int I>() ISOSIMD_INLINE { body(count - 1 + I, offset[I]); });
  }

 private:
  /// Columns count - 1 and up of p R / 2. Columns are signed, so none needs a loan.
  static constexpr auto upper_offset = [] {
    const auto shifted = prime_times<typename Mod::Prime>(std::uint64_t{1} << (Mod::width - 1));
    std::array<Uniform<V>, std::size_t{count + 1}> columns{};
    for (int i = 0; auto& column : columns) column = uniform<Uniform<V>>(Mod::limb(shifted, i++));
    return columns;
  }();
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
